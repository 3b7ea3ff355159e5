import { createHash } from 'node:crypto';
import { generateText } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { RealModel } from '../../../shared/models/model-choice.ts';
import { PROVIDERS } from '../../../shared/models/providers.ts';
import { skillText } from '../../../testing/folders.ts';
import { loadSkill, type MockReply, type MockRequest } from '../../../testing/mock-model.ts';
import { eventsOf, testTurns } from '../../../testing/test-turns.ts';
import { languageModel, PROVIDER_OPTIONS } from './language-model.ts';

const KEY = 'made-up-key-0123';
const KEYS = {
  ANTHROPIC_API_KEY: KEY,
  OPENAI_API_KEY: KEY,
  GEMINI_API_KEY: KEY,
  DEEPSEEK_API_KEY: KEY,
};
const LAYERS = {
  Base: { 'memo/SKILL.md': skillText('memo'), 'chart/SKILL.md': skillText('chart') },
};

/** Two turns, with the log stored and read back in between, as a saved chat is. */
async function converse(
  provider: RealModel['provider'],
  id: string,
  replies: (MockReply | string)[],
) {
  const { turn, mock } = await testTurns(LAYERS, KEYS);
  const model = { provider, id, baseUrl: mock.url };
  const first = await turn(replies, { model });
  const second = await turn(replies.slice(-1), {
    model,
    history: JSON.parse(JSON.stringify(first.events)),
  });
  expect([first.error, second.error]).toEqual([undefined, undefined]);
  expect(JSON.stringify(first.events)).not.toContain(KEY);
  return { ...first, names: first.loaded.map(({ name }) => name), requests: mock.requests };
}

const delta = (change: object, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta: change, finish_reason }],
});
const loadCall = (id: string, skill_name: string) => ({
  id,
  type: 'function',
  function: { name: 'skill__load_skill', arguments: JSON.stringify({ skill_name }) },
});

function anthropic(
  stop_reason: string | null,
  ...blocks: [start: object, ...deltas: object[]][]
): MockReply {
  const usage = { input_tokens: 900, cache_read_input_tokens: 100, output_tokens: 1 };
  return {
    chunks: [
      { type: 'message_start', message: { id: 'msg', role: 'assistant', usage } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((change) => ({ type: 'content_block_delta', index, delta: change })),
        { type: 'content_block_stop', index },
      ]),
      ...(stop_reason
        ? [
            { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 20 } },
            { type: 'message_stop' },
          ]
        : []),
    ],
  };
}
const anthropicText: [object, object] = [
  { type: 'text', text: '' },
  { type: 'text_delta', text: 'Done.' },
];

function gemini(parts: object[], finishReason?: string): MockReply {
  return {
    chunks: [
      {
        candidates: [{ content: { role: 'model', parts }, finishReason }],
        usageMetadata: { promptTokenCount: 900, candidatesTokenCount: 9 },
      },
    ],
  };
}

test('Anthropic gets its signed thinking back, and its cached tokens count', async () => {
  const calling = anthropic(
    'tool_use',
    [
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: 'A memo.' },
      { type: 'signature_delta', signature: 'SIGNED' },
    ],
    [
      { type: 'tool_use', id: 'toolu_1', name: 'skill__load_skill', input: {} },
      { type: 'input_json_delta', partial_json: '{"skill_name":"memo"}' },
    ],
  );
  const { names, requests, usage } = await converse('anthropic', 'claude-sonnet-4-5', [
    calling,
    anthropic('end_turn', anthropicText),
  ]);
  expect([names, usage]).toEqual([
    ['memo'],
    { inputTokens: 2000, outputTokens: 40, cacheReadTokens: 200 },
  ]);
  expect(requests[1]).toMatchObject({ path: '/v1/messages', headers: { 'x-api-key': KEY } });
  expect(requests[1]!.messages.slice(1)).toMatchObject([
    {
      role: 'assistant',
      content: [{ type: 'thinking', signature: 'SIGNED' }, { type: 'tool_use' }],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1' }] },
  ]);
});

/** Anthropic's rule: thinking is signed over all before it, and only the oldest thinking may be left out. */
function claudeThatBindsThinking() {
  const sign = (...parts: unknown[]) =>
    createHash('sha256')
      .update(
        JSON.stringify(parts, (name, value) => (name === 'cache_control' ? undefined : value)),
      )
      .digest('hex');
  const thinkingIn = (messages) =>
    messages.flatMap(({ content }) => content.filter(({ type }) => type === 'thinking'));
  const rest = (messages) =>
    messages.map(({ content }) => content.filter(({ type }) => type !== 'thinking'));
  const replayed: number[] = [];
  function reply({ body: { system, tools }, messages }: MockRequest): MockReply {
    let previous: string | undefined;
    for (const [index, message] of messages.entries()) {
      for (const { signature } of thinkingIn([message])) {
        const [prefix, after] = signature.split(' after ');
        if (
          prefix !== sign(system, tools, rest(messages.slice(0, index))) ||
          (previous && after !== previous)
        )
          return {
            status: 400,
            text: `messages.${index}.content.0: The block is bound to a different conversation.`,
          };
        previous = prefix;
      }
    }
    replayed.push(thinkingIn(messages).length);
    const thinking: [object, object] = [
      { type: 'thinking', thinking: '' },
      {
        type: 'signature_delta',
        signature: `${sign(system, tools, rest(messages))} after ${previous}`,
      },
    ];
    return JSON.stringify(messages.at(-1)).includes('tool_result')
      ? anthropic('end_turn', thinking, anthropicText)
      : anthropic('tool_use', thinking, [
          {
            type: 'tool_use',
            id: `toolu_${messages.length}`,
            name: 'skill__load_skill',
            input: {},
          },
          { type: 'input_json_delta', partial_json: '{"skill_name":"memo"}' },
        ]);
  }
  return { reply, replayed };
}

test('a chat with Claude goes on while the listing and the tools change, and keeps the thinking that still holds', async () => {
  const { turn, mock, block } = await testTurns(LAYERS, KEYS);
  const { reply, replayed } = claudeThatBindsThinking();
  const history: unknown[] = [];
  async function say(request = {}) {
    const model = { ...mock.model, provider: 'anthropic', id: 'claude-opus-5-5' } as const;
    const { error, events } = await turn(reply, {
      model,
      history: JSON.parse(JSON.stringify(history)),
      ...request,
    });
    expect(error).toBeUndefined();
    history.push(...events);
    return replayed.splice(0);
  }
  expect(await say()).toEqual([0, 1]);
  expect(await say()).toEqual([2, 3]);
  block('chart');
  expect(await say()).toEqual([0, 1]);
  expect(await say()).toEqual([2, 3]);
  expect(await say({ options: { disabledTools: ['remove_file'] } })).toEqual([0, 1]);
  expect(await say({ onEvent: ({ type }) => type === 'skill-loaded' && block() })).toEqual([0, 0]);

  const { body, raw } = mock.requests.at(-1)!;
  expect(body.system).toMatchObject([{ cache_control: { type: 'ephemeral' } }]);
  expect(raw.match(/cache_control/g)).toHaveLength(2);
  expect(raw).not.toContain('"before"');
});

test('Ollama is asked through its own API, with a context that fits and no leave to cut', async () => {
  const calls = ['memo', 'chart'].flatMap((name) => loadSkill(name).calls!);
  const { names, requests, text } = await converse('ollama', 'qwen3:8b', [
    { calls, reasoning: 'Both.' },
    'Done.',
  ]);
  expect([names, text]).toEqual([['memo', 'chart'], 'Done.']);
  expect(requests[1]).toMatchObject({
    path: '/api/chat',
    body: { truncate: false, shift: false, options: { num_ctx: 16_384 } },
  });
  expect(requests[1]!.messages.slice(2)).toMatchObject([
    {
      thinking: 'Both.',
      tool_calls: calls.map(({ input }) => ({ function: { arguments: input } })),
    },
    { role: 'tool', tool_name: 'skill__load_skill' },
    { role: 'tool', tool_name: 'skill__load_skill' },
  ]);

  const { core, turn, mock } = await testTurns(LAYERS);
  const model = { ...mock.model, provider: 'ollama' } as const;
  const needing =
    (tokens: number) =>
    ({ body }) =>
      body.options.num_ctx < tokens
        ? { status: 400, text: 'the input length exceeds the context length' }
        : '{}';
  const message = '1234,'.repeat(8000);
  expect((await turn(needing(40_000), { model, message })).end).toBe('done');
  expect(mock.requests.map(({ body }) => body.options)).toEqual([
    { num_ctx: 32_768 },
    { num_ctx: 65_536 },
  ]);
  expect((await turn(needing(Infinity), { model, message })).error?.code).toBe('context-too-long');

  mock.script(['{"passed": true}']);
  const request = {
    model,
    schema: z.object({ passed: z.boolean() }),
    instructions: 'Judge.',
    prompt: 'This.',
  };
  expect((await core.models.generateObject(request)).value).toEqual({ passed: true });
  expect(mock.requests.at(-1)).toMatchObject({
    path: '/api/chat',
    body: { format: { required: ['passed'] } },
  });

  const gateway = await turn(
    ({ path }) => (path === '/api/chat' ? { status: 404 } : 'Through /v1.'),
    { model },
  );
  expect(gateway.text).toBe('Through /v1.');
});

test('a small cut shows when the request grows and the count does not', async () => {
  const { turn } = await testTurns({
    Base: { 'memo/SKILL.md': skillText('memo', 'Memos.', 'word '.repeat(900)) },
  });
  async function warnings(inputTokens: number) {
    const replies = [
      { ...loadSkill('memo'), usage: { inputTokens: 3900, outputTokens: 9 } },
      { text: 'Done.', usage: { inputTokens, outputTokens: 9 } },
    ];
    return eventsOf(await turn(replies, { message: 'word '.repeat(3200) }), 'notice').map(
      ({ code }) => code,
    );
  }
  expect([await warnings(4096), await warnings(4800)]).toEqual([['prompt-cut'], []]);
});

test('a strict server is asked again without the optional fields that it refuses, and then no more with them', async () => {
  const { core, turn, mock } = await testTurns(LAYERS);
  const strict = ({ raw, tools, results }: MockRequest): MockReply | string => {
    if (raw.includes('"stream_options"'))
      return { status: 422, json: { detail: [{ loc: ['body', 'stream_options'] }] } };
    if (raw.includes('"reasoning_content"'))
      return { status: 400, text: "property 'reasoning_content' is unsupported" };
    if (raw.includes('"response_format"'))
      return { status: 400, text: 'This model does not support response format `json_schema`' };
    if (tools.length === 0) return '{"passed": true}';
    return results.length > 0 ? 'Done.' : { ...loadSkill('memo'), reasoning: 'A memo.' };
  };
  expect([(await turn(strict)).text, mock.requests.splice(0).length]).toEqual(['Done.', 4]);
  expect([(await turn(strict)).text, mock.requests.splice(0).length]).toEqual(['Done.', 2]);
  const schema = z.object({ passed: z.boolean() });
  const request = { model: mock.model, schema, instructions: 'Judge.', prompt: 'This.' };
  expect((await core.models.generateObject(request)).value).toEqual({ passed: true });

  // A refusal that dropping the field does not mend is shown, and teaches nothing.
  const model = { ...mock.model, id: 'other' };
  const refused = await turn(() => ({ status: 400, text: 'Bad stream_options.' }), { model });
  expect(refused.error?.code).toBe('request-refused');
  await turn(['Done.'], { model });
  expect(mock.requests.at(-1)!.body).toHaveProperty('stream_options');
});

test('DeepSeek gets its reasoning back, in this turn and the next', async () => {
  const { names, requests } = await converse('deepseek', 'deepseek-v4-pro', [
    { ...loadSkill('memo'), reasoning: 'A memo.' },
    'Done.',
  ]);
  expect(names).toEqual(['memo']);
  for (const request of requests.slice(1))
    expect(request.messages[2]).toMatchObject({ role: 'assistant', reasoning_content: 'A memo.' });
});

test('Gemini ends a call with STOP, and gets its thought signature back', async () => {
  const functionCall = { name: 'skill__load_skill', args: { skill_name: 'memo' } };
  const replies = [
    gemini([{ functionCall, thoughtSignature: 'SIGNED' }], 'STOP'),
    gemini([{ text: 'Done.' }], 'STOP'),
  ];
  const { names, requests } = await converse('google', 'gemini-3-pro-preview', replies);
  expect(names).toEqual(['memo']);
  expect(requests[1]).toMatchObject({
    path: '/v1/models/gemini-3-pro-preview:streamGenerateContent?alt=sse',
    headers: { 'x-goog-api-key': KEY },
  });
  for (const { body } of requests.slice(1))
    expect(body.contents).toContainEqual({
      role: 'model',
      parts: [expect.objectContaining({ thoughtSignature: 'SIGNED' })],
    });
});

test("Gemini's OpenAI-compatible address omits the call index, ends with stop, and gets its signature back", async () => {
  const extra_content = { google: { thought_signature: 'SIGNED' } };
  const chunks = [
    delta({ tool_calls: [{ ...loadCall('a', 'memo'), extra_content }] }),
    delta({ tool_calls: [loadCall('b', 'chart')] }, 'stop'),
  ];
  const { names, requests } = await converse('openai-compatible', 'gemini-3-pro-preview', [
    { chunks },
    'Done.',
  ]);
  expect(names).toEqual(['memo', 'chart']);
  for (const request of requests.slice(1))
    expect(request.messages[2]!.tool_calls).toMatchObject([
      { id: 'a', extra_content },
      { id: 'b' },
    ]);
});

test("Ollama's compatible address gives two calls the index 0, and gets no key of another provider", async () => {
  const chunks = [
    ...['memo', 'chart'].map((name) =>
      delta({ tool_calls: [{ ...loadCall(`call_${name}`, name), index: 0 }] }),
    ),
    delta({}, 'tool_calls'),
  ];
  const { names, requests } = await converse('openai-compatible', 'qwen3:8b', [
    { chunks },
    'Done.',
  ]);
  expect(names).toEqual(['memo', 'chart']);
  expect(requests[1]!.messages.slice(3)).toMatchObject([
    { tool_call_id: 'call_memo' },
    { tool_call_id: 'call_chart' },
  ]);
  expect(requests[0]!.body).toMatchObject({
    model: 'qwen3:8b',
    stream_options: { include_usage: true },
  });
  expect(requests[0]!.headers.authorization).toBeUndefined();
});

test('a prompt that was silently cut, or tools that were silently dropped, bring a warning', async () => {
  const { turn, mock } = await testTurns(LAYERS);
  const warnings = async (message: string, reply: MockReply) =>
    eventsOf(
      await turn([reply], { message, model: { ...mock.model, provider: 'ollama' } }),
      'notice',
    ).map(({ code }) => code);
  const reading = (inputTokens: number) => ({
    text: 'Hm.',
    usage: { inputTokens, outputTokens: 2 },
  });
  const long = 'word '.repeat(8000);
  expect(await warnings(long, reading(4096))).toEqual(['prompt-cut']);
  expect(await warnings(long, reading(7500))).toEqual([]);
  expect(await warnings('Hello', reading(170))).toEqual(['tools-dropped']);
  expect(
    await warnings('Hello', { text: '{"name": "skill__load_skill", "arguments": {}}' }),
  ).toEqual(['call-as-text']);
  expect(await warnings('Hello', { text: '' })).toEqual(['empty-reply']);
});

test('OpenAI is asked through chat completions at a proxy, and through Responses, unstored, at home', async () => {
  const { names, requests } = await converse('openai', 'gpt-5', [loadSkill('memo'), 'Done.']);
  expect(names).toEqual(['memo']);
  expect(requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    headers: { authorization: `Bearer ${KEY}` },
  });

  const { mock } = await testTurns();
  const baseUrl = PROVIDERS.openai.baseUrl!;
  const toMock: typeof fetch = (url, init) =>
    fetch(new Request(url).url.replace(baseUrl, mock.url), init);
  const model = await languageModel(
    { provider: 'openai', baseUrl, key: KEY, timeoutMs: 1000 },
    'gpt-5',
    toMock,
  );
  await expect(
    generateText({ model, prompt: 'Hello', providerOptions: PROVIDER_OPTIONS, maxRetries: 0 }),
  ).rejects.toThrow('no reply left');
  expect(mock.requests).toMatchObject([
    { path: '/v1/responses', body: { store: false, include: ['reasoning.encrypted_content'] } },
  ]);
});

test('in each dialect, a stream that ends early or reports an error is a failure, not an answer', async () => {
  const { turn, mock } = await testTurns(LAYERS, KEYS);
  const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  const cases: [RealModel['provider'], MockReply, string][] = [
    ['anthropic', anthropic(null, anthropicText), 'stream-cut'],
    ['anthropic', { chunks: [...anthropic(null).chunks!, overloaded] }, 'server-error'],
    ['anthropic', anthropic('refusal'), 'content-filtered'],
    ['anthropic', anthropic('max_tokens', anthropicText), 'reply-cut'],
    ['anthropic', anthropic('model_context_window_exceeded', anthropicText), 'reply-cut'],
    ['anthropic', anthropic('pause_turn', anthropicText), 'server-error'],
    ...[
      'OTHER',
      'LANGUAGE',
      'FINISH_REASON_UNSPECIFIED',
      'UNEXPECTED_TOOL_CALL',
      'TOO_MANY_TOOL_CALLS',
      'MISSING_THOUGHT_SIGNATURE',
      'MALFORMED_RESPONSE',
    ].map((reason): ['google', MockReply, string] => [
      'google',
      gemini([{ text: 'Half' }], reason),
      'server-error',
    ]),
    ['google', gemini([{ text: 'Half' }], 'RECITATION'), 'content-filtered'],
    [
      'google',
      { chunks: [{ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }] },
      'content-filtered',
    ],
    ['openai', { chunks: [delta({ refusal: 'No.' }, 'stop')] }, 'content-filtered'],
    ['openai', { text: 'Half', finishReason: 'error' }, 'server-error'],
    ['deepseek', { text: 'Half', finishReason: 'insufficient_system_resource' }, 'server-error'],
    ['deepseek', { text: 'Half', finishReason: 'aborted' }, 'server-error'],
    ['ollama', { text: 'Half', finishReason: 'length' }, 'reply-cut'],
    ['ollama', { chunks: [{ message: { content: 'Half' }, done: false }] }, 'stream-cut'],
    ['ollama', { chunks: [{ message: { content: 'Half' }, done: true }] }, 'stream-cut'],
    [
      'ollama',
      {
        chunks: [
          { message: { content: 'Half' }, done: false },
          { error: 'model runner has unexpectedly stopped' },
        ],
      },
      'server-error',
    ],
    ['google', gemini([{ text: 'Half' }]), 'stream-cut'],
    ['google', gemini([], 'MALFORMED_FUNCTION_CALL'), 'server-error'],
    ['google', gemini([], 'SAFETY'), 'content-filtered'],
    ...(['openai', 'deepseek', 'openai-compatible'] as const).map(
      (provider): [typeof provider, MockReply, string] => [
        provider,
        { chunks: [delta({ content: 'Half' })] },
        'stream-cut',
      ],
    ),
  ];
  const codes = [];
  for (const [provider, reply] of cases)
    codes.push((await turn([reply], { model: { ...mock.model, provider } })).error?.code);
  expect(codes).toEqual(cases.map(([, , code]) => code));
});

test("each provider's list of models is read in its own form", async () => {
  const { core, mock } = await testTurns({}, KEYS);
  const methods = (name: string, method: string) => ({
    name: `models/${name}`,
    supportedGenerationMethods: [method],
  });
  mock.script([
    { json: { data: [{ id: 'claude-b' }, { id: 'claude-a' }] } },
    {
      json: {
        models: [methods('gemini-a', 'generateContent'), methods('embedder', 'embedContent')],
      },
    },
    {
      status: 401,
      json: {
        type: 'error',
        error: { type: 'authentication_error', message: 'invalid x-api-key' },
      },
    },
  ]);
  for (const provider of ['anthropic', 'google', 'ollama'] as const)
    await core.models.connections.save({ provider, baseUrl: mock.url });
  expect(await core.models.available({ provider: 'anthropic' })).toEqual(['claude-a', 'claude-b']);
  expect(await core.models.available({ provider: 'google' })).toEqual(['gemini-a']);
  expect(await core.models.available({ provider: 'ollama' })).toEqual(['mock', 'mock-large']);
  await expect(core.models.available({ provider: 'anthropic' })).rejects.toMatchObject({
    code: 'key-refused',
  });
  expect(mock.requests.slice(0, 2)).toMatchObject([
    { headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' } },
    { headers: { 'x-goog-api-key': KEY } },
  ]);
});

test('loading a model’s libraries ahead needs no key and sends nothing', async () => {
  const { core, mock } = await testTurns();
  const providers = Object.keys(PROVIDERS);
  await core.models.loadAhead(providers.map((provider) => ({ ...mock.model, provider })));
  expect(mock.requests).toEqual([]);
});
