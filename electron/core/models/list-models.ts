import { z } from 'zod';
import type { ProviderId } from '../../../shared/models/providers.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import type { Endpoint } from './endpoint.ts';
import { explainFailure, notAModelServer, parseJson, stalled } from './explain-failure.ts';

/** A list takes no thinking, so it gets less patience than a reply. */
const TIMEOUT_MS = 20_000;

const withIds = z
  .array(z.object({ id: z.string() }))
  .transform((models) => models.map(({ id }) => id));

const googleList = z
  .object({
    models: z.array(
      z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) }),
    ),
  })
  .transform(({ models }) =>
    models
      .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
      .map(({ name }) => name.replace(/^models\//, '')),
  );

// Ollama gives null when it has no model yet.
const listSchema = z.union([
  z.object({ data: withIds.nullable() }).transform(({ data }) => data ?? []),
  withIds,
  googleList,
]);

const WHOLE_LIST: Partial<Record<ProviderId, string>> = {
  anthropic: '?limit=1000',
  google: '?pageSize=1000',
};

function keyHeaders({ provider, key }: Endpoint): Record<string, string> {
  if (provider === 'anthropic')
    return { 'x-api-key': key ?? '', 'anthropic-version': '2023-06-01' };
  if (provider === 'google') return { 'x-goog-api-key': key ?? '' };
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** A request that no model works on. It is a POST if it has a body, and rejects with a `ModelError`. */
export async function request(
  given: Endpoint,
  path: string,
  signal?: AbortSignal,
  body?: string,
): Promise<string> {
  const endpoint = { ...given, timeoutMs: Math.min(given.timeoutMs, TIMEOUT_MS) };
  const silence = AbortSignal.timeout(endpoint.timeoutMs);
  try {
    const response = await endpoint.fetch(endpoint.baseUrl + path, {
      headers: { ...keyHeaders(endpoint), ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body }),
      signal: AbortSignal.any([silence, ...(signal ? [signal] : [])]),
    });
    const responseBody = await response.text();
    if (response.ok) return responseBody;
    if (response.status === 404) throw notAModelServer(endpoint);
    const responseHeaders = Object.fromEntries(response.headers);
    throw explainFailure({ statusCode: response.status, responseHeaders, responseBody }, endpoint);
  } catch (error) {
    throw silence.aborted ? stalled(endpoint) : explainFailure(error, endpoint);
  }
}

/** The ids of the provider's models, sorted. */
export async function listModels(endpoint: Endpoint, signal?: AbortSignal): Promise<string[]> {
  const list = await request(endpoint, `/models${WHOLE_LIST[endpoint.provider] ?? ''}`, signal);
  const ids = listSchema.safeParse(parseJson(list)).data;
  if (!ids) throw notAModelServer(endpoint);
  return [...new Set(ids)].sort(compareText);
}
