import { z } from 'zod';
import { errorCode } from '../../../shared/errors.ts';
import { serverName, withoutKeys, type Connection } from './connection.ts';
import { ModelError } from './model-error.ts';

/** What the AI SDK's errors, and the error objects that providers send in a stream, may carry. */
const thrownSchema = z.object({
  message: z.string().catch(''),
  statusCode: z.number().optional().catch(undefined),
  responseHeaders: z.record(z.string(), z.string()).catch({}),
  responseBody: z.string().catch(''),
  name: z.string().catch(''),
});

type Thrown = z.infer<typeof thrownSchema>;

const bodySchema = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

const QUOTE_LENGTH = 400;
const TOO_LONG =
  /context.(length|size|window)|prompt is too long|input token count|too many tokens|no user query found/i;
const NO_TOOLS =
  /not support (tools|function)|(tool|function).(use|calling|calls?) is not (supported|enabled)|support tool use|enable-auto-tool-choice|requires --jinja/i;
const NO_CREDIT = /insufficient.(quota|balance|credits)|credit balance/i;
/** Google answers a wrong key with 400. */
const BAD_KEY = /API.key.(not valid|invalid|expired)/i;
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function retryAfterMs({ responseHeaders: headers, responseBody }: Thrown): number | undefined {
  const after =
    headers['retry-after'] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1] ?? '';
  const readings = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    after === '' ? Number.NaN : Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

export function streamCut(connection: Connection): ModelError {
  return new ModelError(
    'stream-cut',
    `${serverName(connection)} broke off before the reply was complete.`,
    'Try again.',
  );
}

export function stalled(connection: Connection): ModelError {
  return new ModelError(
    'stalled',
    `${serverName(connection)} sent nothing for ${connection.timeoutMs / 1000} seconds.`,
    'Try again. For a slow model, allow a longer wait in Settings, under Models.',
  );
}

export function notAModelServer(connection: Connection): ModelError {
  return new ModelError(
    'not-a-model-server',
    `${serverName(connection)} did not answer as a model server does.`,
    'Check the base URL and the provider.',
  );
}

function explainTransport(error: unknown, connection: Connection): ModelError | null {
  const causes = causesOf(error);
  const codes = causes.map((cause) => errorCode(cause) ?? '');
  const refusal =
    codes.find((code) => NEVER_CONNECTED.test(code)) ??
    causes.find(({ message }) => message === 'bad port')?.message;
  if (refusal) {
    const isLocal = connection.provider === 'ollama' || connection.provider === 'openai-compatible';
    return new ModelError(
      'unreachable',
      `${serverName(connection)} cannot be reached (${refusal}).`,
      isLocal
        ? 'Check that it is running, and that the base URL is right.'
        : 'Check your internet connection.',
    );
  }
  if (codes.some((code) => /^UND_ERR_(BODY|HEADERS)_TIMEOUT$/.test(code)))
    return stalled(connection);
  const isCut = codes.some((code) => /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/.test(code));
  return isCut || causes.some(({ message }) => /^terminated$|without a finish/.test(message))
    ? streamCut(connection)
    : null;
}

function classify(
  thrown: Thrown,
  said: string,
  hasKey: boolean,
): [code: string, what: string, nextStep: string] {
  const { statusCode: status = 0 } = thrown;
  const evidence = `${said} ${thrown.responseBody.slice(0, 4000)}`;
  if (status === 401 || status === 403 || BAD_KEY.test(evidence)) {
    return hasKey
      ? ['key-refused', 'refused the API key', 'Check the key in Settings, under Models.']
      : [
          'key-refused',
          'refused the request, which had no API key',
          'Add one in Settings, under Models.',
        ];
  }
  if (status === 402 || NO_CREDIT.test(evidence)) {
    return [
      'no-credit',
      'says that the account is out of credit',
      'Add credit with the provider, or choose another model.',
    ];
  }
  if (status === 429)
    return ['rate-limited', 'is getting too many requests', 'Wait a little and try again.'];
  if (status === 413 || TOO_LONG.test(evidence)) {
    return [
      'context-too-long',
      "says that the request is too long for the model's context",
      'Start a new chat, switch some skills off, or choose a model with a larger context.',
    ];
  }
  if (NO_TOOLS.test(evidence)) {
    return [
      'no-tool-support',
      'says that this model cannot call tools, which it needs to load a skill',
      'Choose a model that supports tool calling.',
    ];
  }
  if (status === 404)
    return [
      'model-not-found',
      'has no such model, or the address is wrong',
      "Check the model's name and the base URL.",
    ];
  if (status >= 300 && status < 400)
    return ['redirected', 'has moved to another address', 'Check the base URL: it may need https.'];
  if (status >= 400 && status < 500 && status !== 408)
    return ['request-refused', 'refused the request', 'Try another model, or start a new chat.'];
  return ['server-error', 'had a problem of its own', 'Try again in a moment.'];
}

/** Whatever a request threw, as a cause and a next step. The original, which may hold the key, is dropped. */
export function explainFailure(error: unknown, connection: Connection): ModelError {
  if (error instanceof ModelError) return error;
  const transport = explainTransport(error, connection);
  if (transport) return transport;

  const thrown = thrownSchema.parse(error instanceof Object ? error : { message: String(error) });
  if (
    /JSONParseError|TypeValidationError/.test(thrown.name) ||
    thrown.message === 'Invalid JSON response'
  ) {
    return notAModelServer(connection);
  }
  // Servers quote the key in their errors.
  const said = withoutKeys(
    bodySchema.safeParse(parseJson(thrown.responseBody)).data ?? thrown.message,
    [connection.key],
  );
  const [code, what, nextStep] = classify(thrown, said, Boolean(connection.key));
  const status = thrown.statusCode ? ` (HTTP ${thrown.statusCode})` : '';
  const quote =
    said.trim() &&
    ` It said: "${said.replace(/\s+/g, ' ').trim().slice(0, QUOTE_LENGTH).replace(/\.$/, '')}".`;
  const waitMs = retryAfterMs(thrown);
  const advice =
    code === 'rate-limited' && waitMs ? `Try again in ${Math.ceil(waitMs / 1000)} s.` : nextStep;
  return new ModelError(
    code,
    `${serverName(connection)} ${what}${status}.${quote}`,
    advice,
    waitMs,
  );
}
