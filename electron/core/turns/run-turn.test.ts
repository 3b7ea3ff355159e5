import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { KEYWORD } from '../../../shared/models/model-choice.ts';
import type { ChatEvent } from '../../../shared/turns/events.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { call, loadSkill } from '../../../testing/mock-model.ts';
import { eventsOf, testTurns } from '../../../testing/test-turns.ts';
import { toMessages } from './history.ts';

const MEMO = skillText('memo', 'Writes a memo from rough notes.', 'TEAM BODY\n');
const LAYERS = {
  Base: {
    'memo/SKILL.md': skillText('memo', 'Old.', 'BASE BODY\n'),
    'chart/SKILL.md': skillText('chart'),
  },
  Team: {
    'memo/SKILL.md': MEMO,
    'memo/references/style.md': 'Be brief.',
    'deploy/SKILL.md':
      '---\nname: deploy\ndescription: Ships it.\ndisable-model-invocation: true\n---\nDEPLOY BODY',
    'deploy/steps.md': 'Step one.',
  },
};
const WORKSPACE_TOOLS = ['read_file', 'list_dir', 'write_file', 'remove_file'];

test('a body reaches the model only once it asks, and the log tells the whole story', async () => {
  const { core, turn, mock, home } = await testTurns(LAYERS);
  core.models.save({ provider: 'openai-compatible', id: 'mock', inputPrice: 2, outputPrice: 10 });
  const usage = { inputTokens: 1000, outputTokens: 100 };
  const seen: ChatEvent[] = [];
  const read = call('skill__read_content', {
    skill_name: 'memo',
    file_path: 'references/style.md',
  });
  const result = await turn(
    [
      { ...loadSkill('memo'), text: 'Looking.', usage },
      { ...read, usage },
      { text: 'Here it is.', usage },
    ],
    {
      options: { instructions: 'Answer in French.' },
      onEvent: (event) => seen.push(event),
    },
  );

  const [first, second, third] = mock.requests;
  expect(first!.system).toMatch(/^Answer in French\.\n\nPlatform: .*Shell: /);
  expect(first!.system).toMatch(/- chart: .*\n- memo: Writes a memo from rough notes\.$/);
  expect(first!.raw).not.toMatch(/BODY|deploy/);
  expect(second!.results).toEqual([
    `<skill_directory>${join(home, 'Team', 'memo')}</skill_directory>\n<skill_files>\nreferences/style.md\n</skill_files>\n<skill_instructions>\nTEAM BODY\n</skill_instructions>`,
  ]);
  expect(third!.results[1]).toBe('Be brief.');

  expect(result).toMatchObject({
    end: 'done',
    text: 'Looking.\n\nHere it is.',
    usage: { inputTokens: 3000, outputTokens: 300 },
  });
  expect(result.loaded).toEqual([
    { name: 'memo', layer: 'Team', path: join(home, 'Team', 'memo', 'SKILL.md') },
  ]);
  expect(eventsOf(result, 'skill-loaded')[0]!.hash).toBe(
    createHash('sha256').update(MEMO).digest('hex'),
  );
  expect(eventsOf(result, 'request').map(({ body }) => body)).toEqual(
    mock.requests.map(({ raw }) => raw),
  );
  expect(eventsOf(result, 'skills-offered')).toMatchObject([
    { skills: [{ name: 'chart' }, { name: 'memo', layer: 'Team' }], manualOnly: ['deploy'] },
  ]);
  expect(eventsOf(result, 'step-started').map(({ estimate }) => estimate.skills > 0)).toEqual([
    false,
    true,
    true,
  ]);
  expect(eventsOf(result, 'turn-ended')[0]!.cost).toBeCloseTo(0.009);
  expect(
    eventsOf({ events: seen }, 'text-delta')
      .map(({ text }) => text)
      .join(''),
  ).toBe('Looking.Here it is.');
});

test.each([
  [
    'tools',
    'tool',
    ['skill__list_skills', 'skill__load_skill', 'skill__read_content', 'skill__execute_script'],
    ['skill__load_skill'],
  ],
  ['markdown', 'tool', ['skill__execute_script'], ['read_file']],
  [
    'xml',
    'tool',
    ['skill__execute_script', 'request_load_skill_permission'],
    ['request_load_skill_permission', 'read_file'],
  ],
  ['custom', 'path', ['skill__execute_script'], ['read_file']],
] as const)(
  'in the %s format, a load is recorded whichever way it happens',
  async (format, templateLoadsBy, tools, calls) => {
    const { turn, mock } = await testTurns(LAYERS);
    const result = await turn([], {
      model: KEYWORD,
      message: 'Write a memo from my notes',
      options: { format, templateLoadsBy },
    });
    expect(eventsOf(result, 'skills-offered')[0]!.tools).toEqual([...tools, ...WORKSPACE_TOOLS]);
    expect(eventsOf(result, 'tool-called').map(({ tool }) => tool)).toEqual(calls);
    expect(result).toMatchObject({
      end: 'done',
      text: '',
      loaded: [{ name: 'memo', layer: 'Team' }],
    });
    expect(inEnglish(eventsOf(result, 'notice')[0]!.message)).toContain('not a model');
    expect(mock.requests).toEqual([]);
  },
);

test('with no skills there is no listing and no skill tool, and any tool can be switched off', async () => {
  const { attempt, mock } = await testTurns({ Empty: {} });
  const { failures } = await attempt([['write_file', { path: 'a', content: '' }]], {
    options: { disabledTools: ['write_file'] },
  });
  expect(failures).toEqual(['unknown-tool']);
  expect(mock.requests[0]!.system).toMatch(/^Platform: [^\n]*$/);
  expect(mock.requests[0]!.tools).toEqual(['read_file', 'list_dir', 'remove_file']);
});

test('a manual-only skill is missing until /name attaches it, which is not a choice', async () => {
  const { attempt, turn, mock } = await testTurns(LAYERS);
  const readSteps: [string, object] = [
    'skill__read_content',
    { skill_name: 'deploy', file_path: 'steps.md' },
  ];
  expect(
    (await attempt([['skill__load_skill', { skill_name: 'deploy' }], readSteps])).failures,
  ).toEqual(['skill-not-found', 'skill-not-found']);

  const attached = await attempt([readSteps], { message: 'See /memo/x and use /deploy.' });
  expect(attached).toMatchObject({
    texts: ['Step one.'],
    loaded: [{ name: 'deploy', attached: true }],
  });
  expect(eventsOf(attached, 'skill-loaded')).toEqual([]);
  expect(mock.requests.at(-1)!.user).toContain('DEPLOY BODY');
  expect((await attempt([readSteps], { history: attached.events })).texts).toEqual(['Step one.']);

  const mistyped = await turn(['Hm.'], { message: '/depoly now' });
  expect(eventsOf(mistyped, 'notice')).toMatchObject([{ code: 'skill-not-found' }]);
});

test('malformed arguments, an invented tool and an invented skill are results to recover from', async () => {
  const { attempt, mock } = await testTurns(LAYERS);
  const result = await attempt([
    ['skill__load_skill', '{"skill_name": "memo'],
    ['skill__load_skill', { name: 'memo' }],
    ['memo', {}],
    ['__proto__', {}],
    ['skill__load_skill', { skill_name: 'Me_mo' }],
    ['list_dir', { path: null }],
  ]);
  expect(result.failures).toEqual([
    'invalid-arguments',
    'invalid-arguments',
    'unknown-tool',
    'unknown-tool',
    'skill-not-found',
    'ok',
  ]);
  expect(result.texts[4]).toBe(
    'Error: There is no skill named "Me_mo". Call this tool again with "memo".',
  );
  expect(result.texts[2]).toContain('That is a skill');
  expect(mock.requests[1]!.results).toEqual(result.texts);
  expect(result).toMatchObject({ end: 'done', loaded: [] });
});

test('a change to the library counts at the next call of a running turn', async () => {
  const { core, turn, mock, home, block } = await testTurns(LAYERS);
  const result = await turn(async ({ results }) => {
    if (results.length > 0) return 'Done.';
    block('memo');
    writeFiles(home, { 'Base/fresh/SKILL.md': skillText('fresh') });
    await core.library.refresh();
    return loadSkill('memo');
  });
  expect(eventsOf(result, 'tool-returned')[0]!.failure).toBe('skill-not-found');
  expect(
    eventsOf(result, 'skills-offered').map(({ skills }) => skills.map(({ name }) => name)),
  ).toEqual([
    ['chart', 'memo'],
    ['chart', 'fresh'],
  ]);
  expect(mock.requests[1]!.system).not.toContain('memo');
});

test('a turn may take 20 steps and no more', async () => {
  const { turn, mock } = await testTurns(LAYERS);
  const circle = call('skill__list_skills');
  expect((await turn(({ results }) => (results.length < 19 ? circle : 'Done.'))).end).toBe('done');
  expect((await turn(() => circle)).end).toBe('step-limit');
  expect(mock.requests).toHaveLength(40);
});

test('stopWhen ends the turn at the load, with no further call or request', async () => {
  const { attempt, mock } = await testTurns(LAYERS);
  const loads = ['memo', 'chart'].map((skill_name): [string, object] => [
    'skill__load_skill',
    { skill_name },
  ]);
  const result = await attempt(loads, { stopWhen: ({ type }) => type === 'skill-loaded' });
  expect(result).toMatchObject({ end: 'done', loaded: [{ name: 'memo' }] });
  expect(result.usage.inputTokens).toBeGreaterThan(0);
  expect(mock.requests).toHaveLength(1);
});

test('Stop keeps what had arrived, and the chat goes on from there', async () => {
  const { turn, mock } = await testTurns(LAYERS);
  const stop = new AbortController();
  const onEvent = ({ type }: ChatEvent) => type === 'text-delta' && stop.abort();
  const stopped = await turn([{ text: 'Half', breaks: 'stall' }], { signal: stop.signal, onEvent });
  expect(stopped).toMatchObject({ end: 'cancelled', text: 'Half' });
  await turn(['Whole.'], { history: stopped.events, message: 'Go on' });
  expect(mock.requests[1]!.messages.slice(1).map(({ content }) => content)).toEqual([
    'Hello',
    'Half',
    'Go on',
  ]);
});

test('wherever a log breaks off, every call has a result and no two user messages touch', async () => {
  const { attempt } = await testTurns(LAYERS);
  const { events } = await attempt(
    [
      ['skill__load_skill', { skill_name: 'memo' }],
      ['list_dir', {}],
    ],
    { message: '/chart please' },
  );
  for (let length = 1; length <= events.length; length++) {
    const stored: ChatEvent[] = JSON.parse(JSON.stringify([...events.slice(0, length), events[0]]));
    const roles = toMessages(stored).map(({ role }) => role);
    expect(roles.join(' ')).toMatch(/^user( assistant tool tool( assistant)? user)?$/);
  }
});
