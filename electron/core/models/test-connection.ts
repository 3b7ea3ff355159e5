import type { Endpoint } from './endpoint.ts';
import { listModels, request } from './list-models.ts';
import { ModelError } from './model-error.ts';

export interface ConnectionTest {
  models: string[];
  /** The server took a wrong key as readily as ours, so only a model's answer can tell. */
  isKeyUnchecked: boolean;
}

const WRONG_KEY = 'skillstack-connection-test';

/** The server's refusal of the key, or null for any other outcome. */
const keyRefusal = (attempt: Promise<unknown>): Promise<ModelError | null> =>
  attempt.then(
    () => null,
    (error: unknown) =>
      error instanceof ModelError && error.code === 'key-refused' ? error : null,
  );

/**
 * Some servers show their models to anyone, so the list alone proves nothing about a key. Those are
 * sent a chat request with nothing in it, which costs nothing, and which they refuse for a wrong key.
 */
export async function testConnection(
  endpoint: Endpoint,
  signal?: AbortSignal,
): Promise<ConnectionTest> {
  const models = await listModels(endpoint, signal);
  if (endpoint.key && (await keyRefusal(listModels({ ...endpoint, key: null }, signal))))
    return { models, isKeyUnchecked: false };

  const chat = (key: string | null): Promise<ModelError | null> =>
    keyRefusal(request({ ...endpoint, key }, '/chat/completions', signal, '{}'));
  const refusal = await chat(endpoint.key);
  if (refusal) throw refusal;
  const isKeyUnchecked = endpoint.key !== null && !(await chat(WRONG_KEY));
  signal?.throwIfAborted();
  return { models, isKeyUnchecked };
}
