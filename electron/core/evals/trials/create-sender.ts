import {
  modelKey,
  type ModelChoice,
  type RealModel,
} from '../../../../shared/models/model-choice.ts';
import { countTokens } from '../../../../shared/tokens.ts';
import { asError } from '../../backends/index.ts';
import { toTurnFailure, type Models, type ObjectRequest } from '../../models/index.ts';
import { createThrottle, type Throttle } from './throttle.ts';

/** All of one run's requests go through here, so that a model's rate limit holds them all back. */
export interface Sender {
  throttle(model: ModelChoice): Throttle;
  generate<Value>(
    model: RealModel,
    request: ObjectRequest<Value>,
  ): Promise<{ value: Value; tokens: number }>;
}

export function createSender(models: Models, concurrency: number, signal: AbortSignal): Sender {
  const throttles = new Map<string, Throttle>();
  function throttle(model: ModelChoice): Throttle {
    const found = throttles.get(modelKey(model)) ?? createThrottle(concurrency, signal);
    throttles.set(modelKey(model), found);
    return found;
  }
  return {
    throttle,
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
