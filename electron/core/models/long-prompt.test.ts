import { expect, test } from 'vitest';
import { testTurns } from '../../../testing/test-turns.ts';
import { anthropicPrompt } from './anthropic-prompt.ts';
import { createStandIns, LONG_PROMPT, noStandIn } from './long-prompt.ts';

const AWKWARD = 'a "quote" \\ $& $1 会议 😀 \ud83d\r\n\n\t\u2028</skill>\n';
const longPrompt = (start: string) =>
  start + AWKWARD.repeat(Math.ceil(LONG_PROMPT / AWKWARD.length));

test('JSON written with a stand-in becomes exactly that of the prompt, whichever came before', async () => {
  const standInFor = createStandIns();
  const prompts = [longPrompt('one'), longPrompt('two'), longPrompt('one'), AWKWARD, ''];
  for (const [index, { text, fillIn, toBody }] of (
    await Promise.all(prompts.map(standInFor))
  ).entries()) {
    expect(text.length).toBeLessThan(100);
    const [json, whole] = [text, prompts[index]].map((system) => JSON.stringify({ system }));
    expect(fillIn(json)).toBe(whole);
    expect(await new Response(toBody(json)).text()).toBe(whole);
  }
});

test('Claude’s thinking stays tied to the long prompt itself', async () => {
  const instructions = longPrompt('');
  const thinking = { role: 'assistant', content: [{ type: 'reasoning', text: 'Hm.' }] };
  const kept = (system) =>
    anthropicPrompt({ instructions, tools: [], messages: [] }, 'claude', system).keep(thinking);
  expect(kept(await createStandIns()(instructions))).toEqual(kept(noStandIn(instructions)));
});

test.each(['anthropic', 'openai', 'google', 'deepseek', 'ollama', 'openai-compatible'])(
  'a long prompt reaches %s whole, and is shown whole',
  async (provider) => {
    const keys = ['ANTHROPIC', 'OPENAI', 'GEMINI', 'DEEPSEEK'].map((name) => [
      `${name}_API_KEY`,
      'made-up-key-0123',
    ]);
    const { turn, mock } = await testTurns({ Base: {} }, Object.fromEntries(keys));
    const instructions = longPrompt('').trim();
    const { events } = await turn(['Hello.'], {
      model: { provider, id: 'mock', baseUrl: mock.url },
      options: { instructions },
    });
    const written = JSON.stringify(instructions).slice(1, -1);
    expect(JSON.stringify(mock.requests[0].body).includes(written)).toBe(true);
    expect(events.find(({ type }) => type === 'request').body.includes(written)).toBe(true);
  },
);

test('with a long prompt too, a refused field is dropped and the key is not shown', async () => {
  const key = 'made-up-key-0123';
  const { turn, mock } = await testTurns({ Base: {} }, { OPENAI_API_KEY: key });
  const options = { instructions: longPrompt(key) };
  const model = { provider: 'openai', id: 'mock', baseUrl: mock.url };
  const { events } = await turn(['Hello.'], { model, options });
  expect(events.find(({ type }) => type === 'request').body.slice(0, 200)).toContain('[key]a ');

  const refusal = { status: 400, json: { error: { message: 'Unknown field stream_options' } } };
  const { text } = await turn([refusal, 'Hello.'], { options });
  expect(text).toBe('Hello.');
  const [, refused, resent] = mock.requests.filter(({ raw }) => raw.length > LONG_PROMPT);
  expect(refused.body).toHaveProperty('stream_options');
  expect(resent.body).toEqual({ ...refused.body, stream_options: undefined });
});
