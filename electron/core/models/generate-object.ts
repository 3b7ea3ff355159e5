import {
  extractJsonMiddleware,
  generateText,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
  wrapLanguageModel,
} from 'ai';
import { z } from 'zod';
import { failure } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { Usage } from '../../../shared/turns/events.ts';
import type { Endpoint } from './endpoint.ts';
import { explainFailure, stalled } from './explain-failure.ts';
import { languageModel, PROVIDER_OPTIONS } from './language-model.ts';
import { ModelError } from './model-error.ts';
import { withRetries } from './retry.ts';
import { unfinished } from './stream-reply.ts';

export interface ObjectRequest<Value> {
  /** Of an object: providers take nothing else. */
  schema: z.ZodType<Value>;
  instructions: string;
  prompt: string;
  signal?: AbortSignal | undefined;
  maxRetries?: number | undefined;
}

export interface Generated<Value> {
  value: Value;
  usage: Usage;
}

function wrongShape(): ModelError {
  return new ModelError(failure('unusable-reply'));
}

/** Models put their thinking before the JSON, and code fences or a kind word around it. */
function outermostObject(reply: string): string {
  const answer = reply.trimStart().startsWith('<think>')
    ? reply.slice(reply.indexOf('</think>'))
    : reply;
  return answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
}

async function attempt<Value>(
  endpoint: Endpoint,
  id: string,
  request: ObjectRequest<Value>,
): Promise<Generated<Value> | ModelError> {
  const { schema, instructions, prompt, signal } = request;
  const silence = AbortSignal.timeout(endpoint.timeoutMs);
  try {
    const { output, usage } = await generateText({
      model: wrapLanguageModel({
        model: await languageModel(endpoint, id),
        middleware: extractJsonMiddleware({ transform: outermostObject }),
      }),
      // Some servers only enforce the schema and never show it to the model, and some ignore it.
      instructions: `${instructions}\n\nAnswer with JSON alone, in this schema: ${JSON.stringify(z.toJSONSchema(schema, { io: 'input' }))}`,
      prompt,
      output: Output.object({ schema }),
      // Strict mode refuses any schema that has an optional field.
      providerOptions: {
        openai: { ...PROVIDER_OPTIONS.openai, strictJsonSchema: false },
        openaiCompatible: { strictJsonSchema: false },
      },
      abortSignal: AbortSignal.any([silence, ...(signal ? [signal] : [])]),
      maxRetries: 0,
      onWarning: () => undefined,
    });
    return {
      value: output,
      usage: { inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 },
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (silence.aborted) return stalled(endpoint);
    if (NoObjectGeneratedError.isInstance(error))
      return (
        unfinished(error.finishReason ?? 'stop', message('server.an-error'), endpoint) ??
        wrongShape()
      );
    return NoOutputGeneratedError.isInstance(error)
      ? wrongShape()
      : explainFailure(error, endpoint);
  }
}

export async function generateObject<Value>(
  endpoint: Endpoint,
  id: string,
  request: ObjectRequest<Value>,
): Promise<Generated<Value>> {
  const result = await withRetries(
    () => attempt(endpoint, id, request),
    (outcome) => (outcome instanceof ModelError ? outcome : undefined),
    request,
  );
  request.signal?.throwIfAborted();
  if (result instanceof ModelError) throw result;
  return result;
}
