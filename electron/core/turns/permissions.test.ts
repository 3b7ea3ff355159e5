import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { runScript } from '../../../testing/mock-model.ts';
import { eventsOf, testTurns } from '../../../testing/test-turns.ts';
import { allowsCommand } from './allowed-tools.ts';

const LAYERS = {
  Base: {
    'memo/SKILL.md': skillText('memo', 'Writes memos.', 'MEMO BODY'),
    'memo/notes.md': 'MEMO NOTES',
    'careful/SKILL.md':
      '---\nname: careful\ndescription: Only looks.\nallowed-tools: Read Bash(echo:*)\n---\nBody',
  },
};
const run = (skill_name: string, command: string): [string, object] => [
  'skill__execute_script',
  { skill_name, command },
];
const load = (skill_name: string): [string, object] => ['skill__load_skill', { skill_name }];

async function unsandboxedAgent() {
  const agent = await testTurns(LAYERS, { PATH: process.env.PATH! });
  agent.core.turns.scripts.settings.update({ sandbox: false });
  return agent;
}

test('a script asks with its exact command: deny, once, or always for that skill in that chat', async () => {
  const { attempt, user } = await unsandboxedAgent();
  user.answer = 'deny';
  // The skill's own allowed-tools approve nothing.
  const denied = await attempt([load('careful'), run('careful', 'echo one')]);
  expect(denied.failures).toEqual(['ok', 'denied']);
  expect(eventsOf(denied, 'script-started')).toEqual([]);
  expect(user.asked).toMatchObject([
    { kind: 'script', command: 'echo one', sandbox: { sandboxed: false } },
  ]);

  user.answer = 'once';
  await attempt([run('memo', 'echo a'), run('memo', 'echo b')]);
  expect(user.asked).toHaveLength(3);

  user.answer = 'always';
  const { events } = await attempt([run('memo', 'echo a'), run('memo', 'echo b')]);
  expect(user.asked).toHaveLength(4);
  user.answer = 'deny';
  expect(
    (await attempt([run('memo', 'echo c'), run('careful', 'echo d')], { history: events }))
      .failures,
  ).toEqual(['ok', 'denied']);
  expect((await attempt([run('memo', 'echo e')])).failures).toEqual(['denied']);
});

test("a refused load covers the skill's files and scripts, by every route", async () => {
  const { attempt, user, mock, home } = await unsandboxedAgent();
  const folder = join(home, 'Base', 'memo');
  const options = { askBeforeLoad: true };
  user.answer = 'deny';
  const refused = await attempt(
    [
      load('memo'),
      ['skill__read_content', { skill_name: 'memo', file_path: 'notes.md' }],
      ['read_file', { path: join(folder, 'SKILL.md') }],
      ['list_dir', { path: folder }],
      run('memo', 'echo hi'),
    ],
    { options },
  );
  expect(refused.failures).toEqual(Array(5).fill('denied'));
  expect(user.asked).toMatchObject([{ kind: 'load', skill: 'memo', layer: 'Base' }]);
  expect(mock.requests[1]!.raw).not.toContain('MEMO');

  user.answer = 'once';
  const later = await attempt([load('memo'), ['read_file', { path: join(folder, 'notes.md') }]], {
    options,
    history: refused.events,
  });
  expect(later.texts[1]).toBe('MEMO NOTES');
  expect(user.asked).toHaveLength(2);
});

test('Stop ends a turn whose question is never answered', async () => {
  const { turn } = await unsandboxedAgent();
  const stop = new AbortController();
  const result = await turn([runScript('memo', 'echo hi')], {
    signal: stop.signal,
    approver: () => new Promise(() => stop.abort()),
  });
  expect(result.end).toBe('cancelled');
  expect(eventsOf(result, 'tool-returned')).toMatchObject([{ failure: 'cancelled' }]);
  expect(eventsOf(result, 'script-started')).toEqual([]);
});

test("changing a folder of the user's asks first and keeps the old file; removal is simulated by default", async () => {
  const { attempt, user, workspace } = await testTurns(LAYERS);
  writeFiles(workspace, { 'a.txt': 'old', 'b.txt': 'doomed' });
  const picked = { workspace: { folder: workspace, askBeforeWrite: true } };
  const changes: [string, object][] = [
    ['write_file', { path: 'a.txt', content: 'new' }],
    ['remove_file', { path: 'b.txt' }],
  ];

  user.answer = 'deny';
  const denied = await attempt(changes, picked);
  expect(denied.failures).toEqual(['denied', 'ok']);
  expect(denied.texts[1]).toContain('Simulated only');
  expect([
    readFileSync(join(workspace, 'a.txt'), 'utf8'),
    existsSync(join(workspace, 'b.txt')),
  ]).toEqual(['old', true]);

  user.answer = 'once';
  const done = await attempt(changes, { ...picked, options: { simulateRemoval: false } });
  expect(user.asked.slice(1)).toMatchObject([
    { kind: 'write', replaces: true },
    { kind: 'remove' },
  ]);
  expect([
    readFileSync(join(workspace, 'a.txt'), 'utf8'),
    existsSync(join(workspace, 'b.txt')),
  ]).toEqual(['new', false]);
  const kept = [...eventsOf(done, 'file-written'), ...eventsOf(done, 'file-removed')].map(
    ({ keptAt }) => readFileSync(keptAt!, 'utf8'),
  );
  expect(kept).toEqual(['old', 'doomed']);
});

test('the setting restricts the agent to allowed-tools from the moment of the load', async () => {
  const { attempt, mock } = await unsandboxedAgent();
  const write: [string, object] = ['write_file', { path: 'a.txt', content: 'x' }];
  const calls = [write, load('careful'), write, run('careful', 'echo hi'), run('careful', 'pwd')];
  expect((await attempt(calls)).failures).toEqual(Array(5).fill('ok'));
  const restricted = await attempt(calls, { options: { restrictToAllowedTools: true } });
  expect(restricted.failures).toEqual(['ok', 'ok', 'unknown-tool', 'ok', 'not-allowed']);
  expect(mock.requests.at(-1)!.tools).not.toContain('write_file');
});

test.each([
  ['Bash', 'a; b', true],
  ['Bash(git:*)', 'git', true],
  ['Bash(git:*)', 'git log', true],
  ['Bash(git:*)', 'gitk', false],
  ['Bash(git *)', 'git log && pwd', false],
  ['Bash(git *)', 'git log $(pwd)', false],
  ['Bash(python3 scripts/*.py *)', 'python3 scripts/a.py', true],
  ['Bash(npm test)', 'npm test --watch', false],
  ['Read', 'ls', false],
])('%s covers "%s": %s', (entry, command, expected) => {
  expect(allowsCommand([entry], command)).toBe(expected);
});
