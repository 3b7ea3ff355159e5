import { explainError, SkillstackError, type Failure } from '../../../shared/errors.ts';
import type { TurnFailure } from '../../../shared/turns/events.ts';

const RETRYABLE = new Set(['rate-limited', 'server-error', 'unreachable', 'stream-cut', 'stalled']);

/** A request to a model that failed. */
export class ModelError extends SkillstackError {
  /** The same request may well work later. */
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;

  constructor({ code, message, nextStep }: Failure, retryAfterMs?: number) {
    super(code, message, { nextStep });
    this.retryable = RETRYABLE.has(code);
    this.retryAfterMs = retryAfterMs;
  }
}

export function toTurnFailure(error: unknown): TurnFailure {
  if (!(error instanceof ModelError)) return explainError(error);
  return { ...explainError(error), retryable: error.retryable, retryAfterMs: error.retryAfterMs };
}
