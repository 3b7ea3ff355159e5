import { generateText } from 'ai';
import { expect, test } from 'vitest';
import type { RealModel } from '../../../shared/models/model-choice.ts';
import { PROVIDERS } from '../../../shared/models/providers.ts';
import { skillText } from '../../../testing/folders.ts';
import { loadSkill, type MockReply } from '../../../testing/mock-model.ts';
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
  expect([names, usage]).toEqual([['memo'], { inputTokens: 2000, outputTokens: 40 }]);
  expect(requests[1]).toMatchObject({ path: '/v1/messages', headers: { 'x-api-key': KEY } });
  expect(requests[1]!.messages.slice(1)).toMatchObject([
    {
      role: 'assistant',
      content: [{ type: 'thinking', signature: 'SIGNED' }, { type: 'tool_use' }],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1' }] },
  ]);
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

test('Ollama gives two calls the index 0, and gets no key of another provider', async () => {
  const chunks = [
    ...['memo', 'chart'].map((name) =>
      delta({ tool_calls: [{ ...loadCall(`call_${name}`, name), index: 0 }] }),
    ),
    delta({}, 'tool_calls'),
  ];
  const { names, requests } = await converse('ollama', 'qwen3:8b', [{ chunks }, 'Done.']);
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
    ['google', gemini([{ text: 'Half' }]), 'stream-cut'],
    ['google', gemini([], 'MALFORMED_FUNCTION_CALL'), 'server-error'],
    ['google', gemini([], 'SAFETY'), 'content-filtered'],
    ...(['openai', 'deepseek', 'ollama'] as const).map(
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
