import type { Message } from '../../../../shared/messages/message.ts';
import {
  modelKey,
  type ModelChoice,
  type RealModel,
} from '../../../../shared/models/model-choice.ts';
import { countTokens } from '../../../../shared/tokens.ts';
import { asError } from '../../backends/index.ts';
import { toTurnFailure, type Models, type ObjectRequest } from '../../models/index.ts';
import { createThrottle, type Throttle, type Waiting } from './throttle.ts';

/** All of one run's requests go through here, so that a model's rate limit holds them all back. */
export interface Sender {
  throttle(model: ModelChoice): Throttle;
  /** Says why a request waits. Call what it returns once that is over. */
  waiting: Waiting;
  generate<Value>(
    model: RealModel,
    request: ObjectRequest<Value>,
  ): Promise<{ value: Value; tokens: number }>;
}

export function createSender(
  models: Models,
  concurrency: number,
  signal: AbortSignal,
  onPause: (cause: Message | undefined) => void,
): Sender {
  const waits = new Set<{ cause: Message }>();
  const announce = (): void => onPause([...waits].at(-1)?.cause);
  const waiting: Waiting = (cause) => {
    const wait = { cause };
    waits.add(wait);
    announce();
    return () => {
      if (waits.delete(wait)) announce();
    };
  };
  const throttles = new Map<string, Throttle>();
  function throttle(model: ModelChoice): Throttle {
    const found = throttles.get(modelKey(model)) ?? createThrottle(concurrency, signal, waiting);
    throttles.set(modelKey(model), found);
    return found;
  }
  return {
    throttle,
    waiting,
    async generate(model, request) {
      const reply = await throttle(model)(
        () => models.generateObject({ ...request, model, signal, maxRetries: 0 }).catch(asError),
        (result) => (result instanceof Error ? toTurnFailure(result) : undefined),
      );
      if (reply instanceof Error) throw reply;
      return {
        value: reply.value,
        tokens:
          reply.usage.inputTokens + reply.usage.outputTokens || (await countTokens(request.prompt)),
      };
    },
  };
}
