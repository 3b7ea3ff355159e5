import { jsonSchema, streamText, type FinishReason, type ToolSet } from 'ai';
import { failure } from '../../../shared/errors.ts';
import type { Message } from '../../../shared/messages/message.ts';
import { serverName, withoutKeys, type Endpoint } from './endpoint.ts';
import { explainFailure, notAModelServer, stalled, streamCut } from './explain-failure.ts';
import { fetchDirectly, languageModel, PROVIDER_OPTIONS } from './language-model.ts';
import { ModelError } from './model-error.ts';
import { emptyReply, type Ask, type Reply } from './reply.ts';

/** With no `execute` and no validator, the SDK only reports the calls, well-formed or not. */
function toolSet(tools: Ask['tools']): ToolSet | undefined {
  if (tools.length === 0) return undefined;
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: jsonSchema(parameters) },
    ]),
  );
}

export function unfinished(
  reason: FinishReason,
  rawReason: Message | string | undefined,
  endpoint: Endpoint,
): ModelError | undefined {
  const server = serverName(endpoint);
  switch (reason) {
    case 'length':
      return new ModelError(failure('reply-cut'));
    case 'content-filter':
      return new ModelError(failure('content-filtered', { server }));
    case 'error':
      return rawReason
        ? new ModelError(failure('server-error.ended', { server, reason: rawReason }))
        : streamCut(endpoint);
    case 'other':
      return rawReason ? undefined : streamCut(endpoint);
    case 'interrupted':
      return streamCut(endpoint);
    case 'stop':
    case 'tool-calls':
      return undefined;
  }
}

async function receive(
  reply: Reply,
  endpoint: Endpoint,
  id: string,
  ask: Ask,
  onProgress: () => void,
): Promise<void> {
  const model = await languageModel(endpoint, id, async (url, init) => {
    const address = url instanceof Request ? url.url : url.toString();
    ask.onRequest?.(
      address,
      withoutKeys(typeof init?.body === 'string' ? init.body : '', [endpoint.key]),
    );
    const response = await fetchDirectly(url, init);
    // A web page or a plain JSON answer would otherwise read as a stream with nothing in it.
    if (response.ok && /html|application\/json/.test(response.headers.get('content-type') ?? '')) {
      const text = await response.clone().text();
      if (!/^data:/m.test(text)) throw notAModelServer(endpoint);
    }
    return response;
  });
  const result = streamText({
    model,
    instructions: ask.instructions,
    messages: ask.messages,
    tools: toolSet(ask.tools),
    providerOptions: PROVIDER_OPTIONS,
    abortSignal: ask.signal,
    maxRetries: 0,
    // Errors also arrive in the stream. By default both these would print, request and all.
    onError: () => undefined,
    onWarning: () => undefined,
  });

  for await (const part of result.stream) {
    onProgress();
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') {
      reply[part.type === 'text-delta' ? 'text' : 'reasoning'] += part.text;
      if (part.text) ask.onDelta?.(part.type, part.text);
    } else if (part.type === 'tool-call') {
      reply.calls.push({ tool: part.toolName, input: part.input });
    } else if (part.type === 'error') {
      reply.failure ??= explainFailure(part.error, endpoint);
    } else if (part.type === 'finish-step') {
      reply.usage = {
        inputTokens: part.usage.inputTokens ?? 0,
        outputTokens: part.usage.outputTokens ?? 0,
      };
      const rawReason = withoutKeys(part.rawFinishReason ?? '', [endpoint.key]);
      reply.failure ??= unfinished(part.finishReason, rawReason, endpoint);
    }
  }
  if (reply.failure || ask.signal?.aborted) return;
  reply.messages = (await result.responseMessages).filter(({ role }) => role === 'assistant');
}

/** One request, streamed. It never rejects. */
export async function streamReply(endpoint: Endpoint, id: string, ask: Ask): Promise<Reply> {
  const reply = emptyReply();
  const silence = new AbortController();
  const watchdog = setTimeout(() => silence.abort(), endpoint.timeoutMs);
  const signal = AbortSignal.any([silence.signal, ...(ask.signal ? [ask.signal] : [])]);
  try {
    await receive(reply, endpoint, id, { ...ask, signal }, () => watchdog.refresh());
  } catch (error) {
    reply.failure ??= explainFailure(error, endpoint);
  } finally {
    clearTimeout(watchdog);
  }
  if (!reply.failure && !signal.aborted) return reply;

  const fault = silence.signal.aborted ? stalled(endpoint) : reply.failure;
  return {
    ...reply,
    calls: [],
    messages: reply.text.trim() ? [{ role: 'assistant', content: reply.text }] : [],
    failure: ask.signal?.aborted ? undefined : fault,
  };
}
