import { jsonSchema, streamText, type ToolSet } from 'ai';
import { createPacer, letOthersIn } from '../storage/index.ts';
import { anthropicPrompt, type Prompt } from './anthropic-prompt.ts';
import { failedEnding } from './ending.ts';
import { withoutKeys, type Endpoint } from './endpoint.ts';
import { explainFailure, notAModelServer, stalled } from './explain-failure.ts';
import { PROVIDER_OPTIONS } from './language-model.ts';
import { createStandIns, LONG_PROMPT, noStandIn, type StandIn } from './long-prompt.ts';
import { createModelPool, type LendModel } from './model-pool.ts';
import { emptyReply, readUsage, type Ask, type Reply } from './reply.ts';
import { watchSilence } from './watch-silence.ts';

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

/** What is kept from one request to the next, as it is slow to make. */
interface Kept {
  lend: LendModel;
  standInFor: (prompt: string) => Promise<StandIn>;
}

/** A short request pauses only after slow work, such as loading a package for the first one. */
const pauseFor = ({ instructions }: Ask): (() => Promise<void> | undefined) =>
  instructions.length > LONG_PROMPT ? letOthersIn : createPacer();

async function receive(
  reply: Reply,
  endpoint: Endpoint,
  id: string,
  ask: Ask,
  send: typeof fetch,
  { lend, standInFor }: Kept,
): Promise<void> {
  const pause = pauseFor(ask);
  await pause();
  // A request to Ollama is rewritten and sized on its way, so it needs the prompt itself.
  const system = await (endpoint.provider === 'ollama' ? noStandIn : standInFor)(ask.instructions);
  const { model, giveBack } = await lend(endpoint, id, async (url, init) => {
    await pause();
    const address = url instanceof Request ? url.url : url.toString();
    const json = typeof init?.body === 'string' ? init.body : '';
    ask.onRequest?.(
      address,
      system.fillIn(json, (part) => withoutKeys(part, [endpoint.key])),
    );
    const response = await send(url, json ? { ...init, body: system.toBody(json) } : init);
    // A web page or a plain JSON answer would otherwise read as a stream with nothing in it.
    if (response.ok && /html|application\/json/.test(response.headers.get('content-type') ?? '')) {
      const text = await response.clone().text();
      if (!/^data:/m.test(text)) throw notAModelServer(endpoint);
    }
    return response;
  });
  await pause();
  const { instructions, messages, keep }: Prompt =
    endpoint.provider === 'anthropic'
      ? anthropicPrompt(ask, id, system)
      : { instructions: system.text, messages: ask.messages, keep: (message) => message };
  const result = streamText({
    model,
    instructions,
    messages,
    tools: toolSet(ask.tools),
    providerOptions: PROVIDER_OPTIONS,
    abortSignal: ask.signal,
    maxRetries: 0,
    // Errors also arrive in the stream. By default both these would print, request and all.
    onError: () => undefined,
    onWarning: () => undefined,
  });

  for await (const part of result.stream) {
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') {
      reply[part.type === 'text-delta' ? 'text' : 'reasoning'] += part.text;
      if (part.text) ask.onDelta?.(part.type, part.text);
    } else if (part.type === 'tool-call') {
      reply.calls.push({ tool: part.toolName, input: part.input });
    } else if (part.type === 'error') {
      reply.failure ??= explainFailure(part.error, endpoint);
    } else if (part.type === 'finish-step') {
      reply.usage = readUsage(part.usage);
      reply.announcedCalls = part.finishReason === 'tool-calls';
      reply.failure ??= failedEnding(part.finishReason, part.rawFinishReason, endpoint);
    }
  }
  if (reply.failure || ask.signal?.aborted) return;
  reply.messages = (await result.responseMessages)
    .filter(({ role }) => role === 'assistant')
    .map(keep);
  giveBack();
}

async function streamReply(endpoint: Endpoint, id: string, ask: Ask, kept: Kept): Promise<Reply> {
  const reply = emptyReply();
  const silence = watchSilence(endpoint);
  const signal = AbortSignal.any([silence.signal, ...(ask.signal ? [ask.signal] : [])]);
  try {
    await receive(reply, endpoint, id, { ...ask, signal }, silence.fetch, kept);
  } catch (error) {
    reply.failure ??= explainFailure(error, endpoint);
  } finally {
    silence.stop();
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

/** One request, streamed. It never rejects. */
export type StreamReply = (endpoint: Endpoint, id: string, ask: Ask) => Promise<Reply>;

export function createStreamReply(): StreamReply {
  const kept = { lend: createModelPool(), standInFor: createStandIns() };
  return (endpoint, id, ask) => streamReply(endpoint, id, ask, kept);
}
