import type { RealModel } from '../../../shared/models/model-choice.ts';
import type { Models } from './create-models.ts';

export interface ModelCheck {
  /** A model that answers but calls no tool will never load a skill. */
  callsTools: boolean;
  durationMs: number;
}

/** One small request that asks for a tool call. */
export async function checkModel(
  models: Models,
  model: RealModel,
  signal?: AbortSignal,
): Promise<ModelCheck> {
  const startedAt = performance.now();
  const { calls, failure } = await models.ask(model, {
    instructions: 'This is a connection test.',
    messages: [{ role: 'user', content: 'Call the tool named confirm, with the word "ready".' }],
    tools: [
      {
        name: 'confirm',
        description: 'Confirm that the connection works.',
        parameters: {
          type: 'object',
          properties: { word: { type: 'string' } },
          required: ['word'],
        },
      },
    ],
    maxRetries: 0,
    signal,
  });
  if (failure) throw failure;
  return {
    callsTools: calls.some(({ tool }) => tool === 'confirm'),
    durationMs: Math.round(performance.now() - startedAt),
  };
}
