import { failure, type Failure } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { RealModel } from '../../../shared/models/model-choice.ts';
import type { Models, Reply } from '../models/index.ts';
import { toMessages } from './history.ts';
import type { OpenTurn, Runner } from './runner.ts';
import type { Speaker, Step } from './speaker.ts';

/** Tokenizers differ by a fifth or so. A larger gap means that part of the prompt was not read. */
const LEAST_SHARE_READ = 0.65;
/** No server's context is smaller than this, so a shorter prompt cannot have been cut. */
const SMALLEST_CONTEXT = 2048;
/** Some providers restate the tools more briefly than their JSON, but not this briefly. */
const LEAST_SHARE_OF_TOOLS = 0.3;
function cutPromptWarning(
  { provider }: RealModel,
  { estimatedTokens }: Step,
  { usage }: Reply,
): Failure | null {
  const { inputTokens } = usage;
  if (
    inputTokens === 0 ||
    estimatedTokens < SMALLEST_CONTEXT ||
    inputTokens >= estimatedTokens * LEAST_SHARE_READ
  )
    return null;
  return failure(provider === 'ollama' ? 'prompt-cut.ollama' : 'prompt-cut', {
    inputTokens,
    estimatedTokens,
  });
}

/** llama.cpp drops the tools without a word when the model's chat template has no place for them. */
function droppedToolsWarning(
  { estimatedTokens, toolTokens }: Step,
  { usage: { inputTokens }, calls }: Reply,
): Failure | null {
  const withoutTools = estimatedTokens - toolTokens;
  const most = Math.min(
    estimatedTokens * LEAST_SHARE_READ,
    withoutTools + toolTokens * LEAST_SHARE_OF_TOOLS,
  );
  const fitsWithout = inputTokens > withoutTools * LEAST_SHARE_READ && inputTokens < most;
  if (calls.length > 0 || !fitsWithout) return null;
  return failure('tools-dropped', { inputTokens, estimatedTokens });
}

function idleReplyWarning(
  { number, tools }: Step,
  { text, calls, failure: failed }: Reply,
): Failure | null {
  if (failed || calls.length > 0) return null;
  if (number === 1 && text.trim() === '') return failure('empty-reply');
  const written = tools.find(
    ({ name }) =>
      text.includes(`"${name}"`) || text.includes(`${name}(`) || text.includes(`=${name}>`),
  );
  if (!written) return null;
  return failure('call-as-text', { tool: written.name });
}

function modelSpeaker(models: Models, model: RealModel, { log, request }: OpenTurn): Speaker {
  return async (step) => {
    const reply = await models.ask(model, {
      instructions: step.prompt,
      messages: toMessages(log.chat),
      tools: step.tools,
      signal: log.signal,
      maxRetries: request.maxRetries,
      onRequest: (url, body) => log.emit({ type: 'request', step: step.number, url, body }),
      onDelta: (type, text) => log.emit({ type, step: step.number, text }),
      onRetry: (error, waitMs) =>
        log.emit({
          type: 'notice',
          level: 'warning',
          code: 'retrying',
          message: error.failure.message,
          nextStep: message('retrying', { seconds: Math.ceil(waitMs / 1000) }),
        }),
    });
    if (log.signal.aborted) return reply;
    for (const warning of [
      cutPromptWarning(model, step, reply) ?? droppedToolsWarning(step, reply),
      idleReplyWarning(step, reply),
    ]) {
      if (warning) log.emit({ type: 'notice', level: 'warning', ...warning });
    }
    return reply;
  };
}

export function createModelRunner(models: Models, model: RealModel): Runner {
  return {
    takeTurn: (turn) => turn.runSteps(modelSpeaker(models, model, turn)),
    cost: (usage) => models.cost(model, usage),
  };
}
