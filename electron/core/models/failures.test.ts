import { once } from 'node:events';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { inEnglish, say } from '../../../shared/messages/say.ts';
import { loadSkill, startMockModel, type MockReply } from '../../../testing/mock-model.ts';
import { eventsOf, testTurns } from '../../../testing/test-turns.ts';

const KEY = 'made-up-key-0123';
const refusal = (status: number, text: string): MockReply => ({ status, text });

test.each<[string, MockReply, string]>([
  ['a wrong key', refusal(401, `Incorrect API key provided: ${KEY}`), 'key-refused'],
  [
    "Google's wrong key",
    refusal(400, 'API key not valid. Please pass a valid API key.'),
    'key-refused',
  ],
  [
    'no credit, as a 429',
    {
      status: 429,
      json: { error: { message: 'You exceeded your quota', code: 'insufficient_quota' } },
    },
    'no-credit',
  ],
  ['a 403 for the key', refusal(403, 'Invalid API key'), 'key-refused'],
  [
    "OpenAI's region",
    refusal(403, 'Country, region, or territory not supported'),
    'request-refused',
  ],
  ["Anthropic's region", refusal(403, 'Request not allowed'), 'request-refused'],
  [
    'a good key without a permission',
    refusal(403, 'Your API key does not have permission to use this'),
    'request-refused',
  ],
  ['a 503', refusal(503, 'Loading model'), 'server-error'],
  [
    'an unknown model',
    refusal(404, 'model "x" not found, try pulling it first'),
    'model-not-found',
  ],
  ['a redirect', { status: 308, headers: { location: '/elsewhere' } }, 'redirected'],
  ['something that is no model server', { json: { hello: 'world' } }, 'not-a-model-server'],
  [
    "OpenAI's context",
    refusal(400, "This model's maximum context length is 128000 tokens."),
    'context-too-long',
  ],
  [
    "Anthropic's context",
    refusal(400, 'prompt is too long: 210000 tokens > 200000 maximum'),
    'context-too-long',
  ],
  [
    "Gemini's context",
    refusal(400, 'The input token count (2000000) exceeds the maximum number of tokens allowed'),
    'context-too-long',
  ],
  [
    "LM Studio's context, after a 200",
    {
      chunks: [{ error: { message: 'request (9000 tokens) exceeds the available context size' } }],
    },
    'context-too-long',
  ],
  ['no tool support', refusal(400, 'library/gemma:2b does not support tools'), 'no-tool-support'],
  ['a cut stream', { text: 'Half a', ...loadSkill('memo'), breaks: 'cut' }, 'stream-cut'],
  [
    'a reply at its length limit',
    { text: 'Half a', ...loadSkill('memo'), finishReason: 'length' },
    'reply-cut',
  ],
])('%s ends in a cause and a next step, and the chat goes on', async (_, reply, code) => {
  const { turn, mock } = await testTurns({}, { OPENAI_COMPATIBLE_API_KEY: KEY });
  const failed = await turn([reply]);
  expect(inEnglish(failed)).toMatchObject({
    end: 'error',
    error: { code, nextStep: expect.stringMatching(/\w/) },
  });
  expect(eventsOf(failed, 'tool-called')).toEqual([]);
  expect(JSON.stringify(failed)).not.toContain(KEY);

  expect(await turn(['Fine.'], { history: failed.events, message: 'Again' })).toMatchObject({
    end: 'done',
    text: 'Fine.',
  });
  expect(mock.requests).toHaveLength(2);
  expect(mock.requests[1]!.raw).not.toContain('tool_calls');
});

test('a key that the server quotes is masked in the values of the message', async () => {
  const { turn } = await testTurns({}, { OPENAI_COMPATIBLE_API_KEY: KEY });
  const { error } = await turn([refusal(401, `Wrong key ${KEY}.`)]);
  expect(JSON.stringify(error)).toContain('"quote":"Wrong key [key]"');
  expect(say(error!.message)).toMatch(
    / refused the API key \(HTTP 401\)\. It said: "Wrong key \[key\]"\.$/,
  );
});

test('a server that wants a key is not said to have refused one', async () => {
  const { turn } = await testTurns();
  expect(inEnglish((await turn([refusal(401, 'Unauthorized')])).error)).toMatchObject({
    message: expect.stringContaining('had no API key'),
    nextStep: expect.stringMatching(/^Add one/),
  });
});

test('a 429 or a 5xx is tried again after Retry-After, in plain view, and not for ever', async () => {
  const { turn, mock } = await testTurns();
  const busy = (status: number, after: string): MockReply => ({
    status,
    headers: { 'retry-after': after },
  });
  const recovered = await turn([busy(429, '0.01'), busy(500, '0'), 'Fine.'], {
    maxRetries: undefined,
  });
  expect(recovered).toMatchObject({ end: 'done', text: 'Fine.' });
  expect(eventsOf(recovered, 'notice')).toMatchObject([{ code: 'retrying' }, { code: 'retrying' }]);

  expect((await turn(() => busy(502, '0'), { maxRetries: undefined })).error).toMatchObject({
    code: 'server-error',
    retryable: true,
  });
  expect(mock.requests).toHaveLength(6);
  expect((await turn([busy(429, '7')])).error).toMatchObject({
    code: 'rate-limited',
    retryable: true,
    retryAfterMs: 7000,
  });
  const nextHour = new Date(Date.now() + 3_600_000).toUTCString();
  expect(
    (await turn([busy(429, nextHour)], { maxRetries: 2 })).error?.retryAfterMs,
  ).toBeGreaterThan(3_000_000);

  const stop = new AbortController();
  const waiting = await turn([busy(429, '59')], {
    maxRetries: 2,
    signal: stop.signal,
    onEvent: ({ type }) => type === 'notice' && stop.abort(),
  });
  expect(waiting.end).toBe('cancelled');
});

test('a stall is given up on, before the reply or within it', async () => {
  const { core, turn } = await testTurns();
  core.models.settings.update({ patienceSeconds: 0.1 });
  expect((await turn(() => new Promise(() => undefined))).error?.code).toBe('stalled');
  expect((await turn([{ text: 'Half', breaks: 'stall' }])).error?.code).toBe('stalled');
});

test('a server that only says it is alive has not stalled', async () => {
  const { core, turn, mock } = await testTurns();
  await turn(['The first request loads the packages.']);
  core.models.settings.update({ patienceSeconds: 1 });
  const slow = () => ({ text: '{}', keepAliveUntil: once(AbortSignal.timeout(1500), 'abort') });
  const [chat, object] = await Promise.all([
    turn(slow),
    core.models.generateObject({
      model: mock.model,
      schema: z.object({}),
      instructions: '',
      prompt: 'This.',
    }),
  ]);
  expect([chat.end, object.value]).toEqual(['done', {}]);
});

test.each([
  refusal(403, 'Country, region, or territory not supported'),
  refusal(403, 'This model is not available in your region.'),
  refusal(400, 'User location is not supported for the API use.'),
])('the region is named for "$text"', async (reply) => {
  const { turn } = await testTurns();
  expect(say((await turn([reply])).error!.message)).toContain('does not serve the region');
});

test('a server that is off, and a missing key or address, are named', async () => {
  const { turn, mock } = await testTurns();
  const gone = await startMockModel();
  await gone.close();
  expect(inEnglish((await turn([], { model: gone.model })).error)).toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining(gone.url),
  });
  expect(
    inEnglish((await turn([], { model: { ...mock.model, provider: 'deepseek' } })).error?.nextStep),
  ).toContain('DEEPSEEK_API_KEY');
  expect((await turn([], { model: { provider: 'openai-compatible', id: 'x' } })).error?.code).toBe(
    'base-url-missing',
  );
  expect(mock.requests).toEqual([]);
});

test('a saved key goes only to the server that it was saved for', async () => {
  const { core, turn, mock } = await testTurns();
  const other = await testTurns();
  await core.models.connections.save({
    provider: 'openai-compatible',
    baseUrl: mock.url,
    key: KEY,
  });
  await turn(['Fine.']);
  await turn([], { model: other.mock.model });
  await core.models.connections.save({ provider: 'openai-compatible', baseUrl: other.mock.url });
  await turn([], { model: { provider: 'openai-compatible', id: 'mock' } });
  expect(
    [...mock.requests, ...other.mock.requests].map(({ headers }) => headers.authorization),
  ).toEqual([`Bearer ${KEY}`, undefined, undefined]);
});

test('structured output is found behind thinking and fences, and a wrong shape is an error', async () => {
  const { core, mock } = await testTurns();
  const generate = () =>
    core.models.generateObject({
      model: mock.model,
      schema: z.object({ passed: z.boolean() }),
      instructions: 'Judge.',
      prompt: 'This.',
    });
  const usage = { inputTokens: 5, outputTokens: 3 };
  mock.script([
    { text: '<think>Is it {x}?</think>\n```json\n{"passed": true}\n```', usage },
    '{"passed": "perhaps"}',
    refusal(401, 'No.'),
  ]);
  expect(await generate()).toEqual({ value: { passed: true }, usage });
  await expect(generate()).rejects.toMatchObject({ code: 'unusable-reply' });
  await expect(generate()).rejects.toMatchObject({ code: 'key-refused' });
});
