import { ORPCError, os, ValidationError } from '@orpc/server';
import { explainError, type Failure } from '../../../shared/errors.ts';
import type { Core } from '../create-core.ts';

export interface ApiContext {
  core: Core;
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof ORPCError && error.cause instanceof ValidationError))
    return explainError(error);
  const faults = error.cause.issues.map(({ message, path }) => {
    const field = path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    // Our own messages are whole sentences; the validator's need the field beside them.
    return field && !message.endsWith('.') ? `${field}: ${message}.` : message;
  });
  return { code: 'invalid-input', message: faults.join(' ') };
}

/** For an error thrown inside a stream, which the middleware below no longer sees. */
export function toApiError(error: unknown): ORPCError<'FAILED', Failure> {
  const failure = failureOf(error);
  return new ORPCError('FAILED', {
    status: 400,
    message: failure.message,
    data: failure,
    cause: error,
  });
}

/** Every procedure starts here, so that errors read the same in the window and in a browser. */
export const procedure = os.$context<ApiContext>().use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    throw toApiError(error);
  }
});
