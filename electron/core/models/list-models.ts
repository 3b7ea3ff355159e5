import { z } from 'zod';
import { compareText } from '../../../shared/stack/precedence.ts';
import type { Endpoint } from './endpoint.ts';
import { explainFailure, notAModelServer, stalled } from './explain-failure.ts';
import { fetchDirectly } from './language-model.ts';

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

function listRequest({
  provider,
  key,
}: Endpoint): [query: string, headers: Record<string, string>] {
  if (provider === 'anthropic')
    return ['?limit=1000', { 'x-api-key': key ?? '', 'anthropic-version': '2023-06-01' }];
  if (provider === 'google') return ['?pageSize=1000', { 'x-goog-api-key': key ?? '' }];
  return ['', key ? { authorization: `Bearer ${key}` } : {}];
}

/** The ids of the provider's models, sorted. */
export async function listModels(given: Endpoint, signal?: AbortSignal): Promise<string[]> {
  const endpoint = { ...given, timeoutMs: Math.min(given.timeoutMs, TIMEOUT_MS) };
  const [query, headers] = listRequest(endpoint);
  const silence = AbortSignal.timeout(endpoint.timeoutMs);
  try {
    const response = await fetchDirectly(`${endpoint.baseUrl}/models${query}`, {
      headers,
      signal: AbortSignal.any([silence, ...(signal ? [signal] : [])]),
    });
    if (response.status === 404) throw notAModelServer(endpoint);
    if (!response.ok) {
      const responseHeaders = Object.fromEntries(response.headers);
      throw explainFailure(
        { statusCode: response.status, responseHeaders, responseBody: await response.text() },
        endpoint,
      );
    }
    const ids = listSchema.safeParse(await response.json()).data;
    if (!ids) throw notAModelServer(endpoint);
    return [...new Set(ids)].sort(compareText);
  } catch (error) {
    if (error instanceof SyntaxError) throw notAModelServer(endpoint);
    throw silence.aborted ? stalled(endpoint) : explainFailure(error, endpoint);
  }
}
