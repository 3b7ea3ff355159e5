import { userError } from '../../../shared/errors.ts';
import { message, verbatim, type Message } from '../../../shared/messages/message.ts';
import { PROVIDERS, type ProviderId } from '../../../shared/models/providers.ts';

/** All that a request to a provider needs. It holds the key, so it never leaves this folder. */
export interface Endpoint {
  provider: ProviderId;
  /** Of its connection. */
  name: string;
  baseUrl: string;
  key: string | null;
  timeoutMs: number;
}

const PASTED_ENDPOINT = /\/(chat\/completions|completions|responses|messages|models)$/;
const OLLAMA_NATIVE_PATH = /^\/api(\/(chat|generate|tags))?$/;

function unquoted(typed: string): string {
  return typed
    .replace(/[\u200b-\u200d\ufeff]/g, '')
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/, '$1');
}

/** An address as people type or paste it: perhaps with no scheme, no version, or a whole endpoint. */
export function cleanBaseUrl(provider: ProviderId, typed: string): string {
  const text = unquoted(typed);
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:|\/|$)|^[^/]+:\d+(\/|$)/i.test(text);
  const url = URL.parse(text.includes('://') ? text : `${isLocal ? 'http' : 'https'}://${text}`);
  // The text is not quoted back, as people paste keys into the wrong field.
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw userError('invalid-base-url');
  }
  if (url.username || url.password || url.search) {
    throw userError('invalid-base-url.secret');
  }
  const path = url.pathname.replace(/\/+$/, '').replace(PASTED_ENDPOINT, '');
  const isBare = path === '' || (provider === 'ollama' && OLLAMA_NATIVE_PATH.test(path));
  const usualPath =
    URL.parse(PROVIDERS[provider].baseUrl ?? '')?.pathname.replace(/\/$/, '') ?? '/v1';
  return url.origin + (isBare ? usualPath : path);
}

/** A key as people paste it. What is left must fit in an HTTP header. */
export function cleanKey(typed: string): string {
  const key = unquoted(unquoted(typed).replace(/^(Bearer\s+|(export\s+)?\w+_API_KEY=)/i, ''));
  if (/^[!-~]+$/.test(key)) return key;
  throw userError('invalid-key');
}

/** For messages. A local server is better known by its address than by its kind. */
export function serverName({ provider, name, baseUrl }: Endpoint): Message {
  const { label, baseUrl: usual } = PROVIDERS[provider];
  if (usual === null && name === label) return message('server.unnamed', { baseUrl });
  return baseUrl === usual ? verbatim(name) : message('server.named', { name, baseUrl });
}

/** Local servers take placeholders such as "x" or "ollama", which any text might hold. */
export function isRealKey(key: string | null | undefined): key is string {
  return (key?.length ?? 0) >= 8;
}

export function withoutKeys(text: string, keys: readonly (string | null)[]): string {
  return keys.filter(isRealKey).reduce((rest, key) => rest.replaceAll(key, '[key]'), text);
}
