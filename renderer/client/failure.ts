import { ORPCError } from '@orpc/client';
import { explainError, failure, type Failure } from '../../shared/errors.ts';

/** The core's code, cause and next step for anything that a call threw. */
export function failureOf(error: unknown): Failure {
  if (error instanceof ORPCError && error.code === 'FAILED') return error.data as Failure;
  if (error instanceof Error && ['AbortError', 'TimeoutError'].includes(error.name))
    return failure('disconnected');
  return explainError(error);
}
