import {
  extractJsonMiddleware,
  generateText,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
  wrapLanguageModel,
  type LanguageModelMiddleware,
} from 'ai';
import { failure } from '../../../shared/errors.ts';
import { countTokens } from '../workers/index.ts';
import { failedEnding } from './ending.ts';
import type { Endpoint } from './endpoint.ts';
import { explainFailure, stalled } from './explain-failure.ts';
import { languageModel, PROVIDER_OPTIONS } from './language-model.ts';
import { ModelError } from './model-error.ts';
import {
  instructionsWithSchema,
  outermostObject,
  wrongShape,
  type Generated,
  type ObjectRequest,
} from './object-request.ts';
import { isMostlyUnread, readUsage, SMALLEST_CUT_TOKENS } from './reply.ts';
import { withRetries } from './retry.ts';
import { watchSilence } from './watch-silence.ts';

/** JSON before a failed ending is no answer, and the AI SDK reads none unless the ending is named `stop`. */
function checkEnding(endpoint: Endpoint): LanguageModelMiddleware {
  return {
    async wrapGenerate({ doGenerate }) {
      const result = await doGenerate();
      const { unified, raw } = result.finishReason;
      // This reply came as one document, so it is whole even if it names no ending.
      const failed = failedEnding(unified === 'other' ? 'stop' : unified, raw, endpoint);
      if (failed) throw failed;
      return { ...result, finishReason: { unified: 'stop', raw } };
    },
  };
}

async function attempt<Value>(
  endpoint: Endpoint,
  id: string,
  request: ObjectRequest<Value>,
): Promise<Generated<Value> | ModelError> {
  const { schema, instructions, prompt, signal } = request;
  const silence = watchSilence(endpoint);
  try {
    const { output, usage: reported } = await generateText({
      model: wrapLanguageModel({
        model: await languageModel(endpoint, id, silence.fetch),
        middleware: [extractJsonMiddleware({ transform: outermostObject }), checkEnding(endpoint)],
      }),
      instructions: instructionsWithSchema(request),
      prompt,
      output: Output.object({ schema }),
      // Strict mode refuses any schema that has an optional field.
      providerOptions: {
        openai: { ...PROVIDER_OPTIONS.openai, strictJsonSchema: false },
        openaiCompatible: { strictJsonSchema: false },
      },
      abortSignal: AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]),
      maxRetries: 0,
      onWarning: () => undefined,
    });
    const usage = readUsage(reported);
    const { inputTokens } = usage;
    if (inputTokens >= SMALLEST_CUT_TOKENS) {
      const estimatedTokens = await countTokens(instructions + prompt);
      if (isMostlyUnread(inputTokens, estimatedTokens))
        return new ModelError(failure('prompt-cut.material', { inputTokens, estimatedTokens }));
    }
    return { value: output, usage };
  } catch (error) {
    signal?.throwIfAborted();
    if (silence.signal.aborted) return stalled(endpoint);
    return NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)
      ? wrongShape()
      : explainFailure(error, endpoint);
  } finally {
    silence.stop();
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
