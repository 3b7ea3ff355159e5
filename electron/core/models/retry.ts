import { setTimeout } from 'node:timers/promises';
import type { ModelError } from './model-error.ts';
import type { Ask } from './reply.ts';

const DEFAULT_RETRIES = 2;
const FIRST_WAIT_MS = 1000;
/** Past this, the user had better be told than kept waiting. */
const LONGEST_WAIT_MS = 60_000;
/** Whoever is watching has waited long enough for a stall, and can see to a server that is off. */
const RETRIED = new Set(['rate-limited', 'server-error', 'stream-cut']);

/** Tries again while `failureOf` gives a passing failure. After an abort it returns the last result. */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  failureOf: (result: Result) => ModelError | undefined,
  { maxRetries = DEFAULT_RETRIES, signal, onRetry }: Pick<Ask, 'maxRetries' | 'signal' | 'onRetry'>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    const result = await attempt();
    const failure = failureOf(result);
    const waitMs = failure?.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries;
    if (!failure || !RETRIED.has(failure.code) || retries >= maxRetries || waitMs > LONGEST_WAIT_MS)
      return result;
    onRetry?.(failure, waitMs);
    if (!(await setTimeout(waitMs, true, { signal }).catch(() => false))) return result;
  }
}
