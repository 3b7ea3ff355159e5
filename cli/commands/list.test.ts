import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isolatedEnvironment } from '../../testing/environment.ts';
import { skillText, writeFiles } from '../../testing/folders.ts';
import { runCli } from '../../testing/run-cli.ts';
import { serveBuiltApp } from '../../testing/serve-app.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';

const SOURCES = ['--source', 'base', '--source', 'Top=~/team'];

function library() {
  const home = temporaryFolder({
    'base/memo/SKILL.md': skillText('memo', 'Base copy.'),
    'base/plan/SKILL.md': skillText('plan', '"Plans \\e[2J things."', 'Mind the budget.'),
    'base/plan/steps/SKILL.md': skillText('steps'),
    'team/memo/SKILL.md':
      '---\nname: memo\ndescription: Team copy.\nallowed-tools: Read\nmetadata:\n  v: 1.10\n---\n',
    'team/plan/SKILL.md': '---\nname: plan\n---\n',
  });
  const run = (...words: string[]) => runCli(home, [...words, ...SOURCES]);
  const names = async (...words: string[]) =>
    (await run(...words, '--json')).json().skills.map(({ name }: { name: string }) => name);
  return { home, run, names, data: join(home, 'skillstack-data') };
}

test('list gives the winners with what they override, and the problems, and exits 0', async () => {
  const { home, run, data } = library();
  const listed = await run('list', '--json');
  expect(listed.exitCode).toBe(0);
  expect(readdirSync(data)).not.toContain('examples');
  expect(listed.json().skills).toMatchObject([
    {
      name: 'memo',
      description: 'Team copy.',
      path: join(home, 'team', 'memo', 'SKILL.md'),
      layer: 'Top',
      allowedTools: ['Read'],
      metadata: { v: '1.10' },
      overrides: [{ path: join(home, 'base', 'memo', 'SKILL.md'), layer: 'base' }],
    },
    { name: 'plan', layer: 'base', overrides: [] },
  ]);
  expect(listed.json().problems).toContainEqual(
    expect.objectContaining({ severity: 'error', path: join(home, 'team', 'plan', 'SKILL.md') }),
  );

  const { stdout } = await run('list');
  expect(stdout).toContain('Top (overrides base)');
  expect(stdout).toContain('1 more skill inside other skills');
  expect(stdout).not.toContain('\u001B');
});

test('the flags choose the skills, for search too', async () => {
  const { names } = library();
  expect(await names('list', '--nested', '--block', 'memo')).toEqual(['plan', 'steps']);
  expect(await names('list', '--allow', 'memo', '--allow', 'plan', '--exclude', 'me*')).toEqual([
    'plan',
  ]);
  expect(await names('search', 'budget')).toEqual(['plan']);
  expect(await names('search', 'budget', '--block', 'plan')).toEqual([]);
});

test('wrong usage exits 2, and a refusal 1 with its cause', async () => {
  const { home, data } = library();
  for (const words of [['lisst'], ['list', '--nope'], ['search', 'a', '--limit', 'x']])
    expect((await runCli(home, words)).exitCode).toBe(2);
  const unknown = await runCli(home, ['list', '--stack', 'Nope', '--json']);
  expect(unknown).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('"My skills"') });
  expect(unknown.json().error.code).toBe('stack-not-found');

  writeFiles(data, { 'settings.json': '{' });
  expect(await runCli(home, ['list'])).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringContaining('settings.json'),
  });
});

test('an edit that keeps the size and the modification time is noticed', async () => {
  const { home, run } = library();
  const file = join(home, 'team', 'memo', 'SKILL.md');
  utimesSync(file, 1e9, 1e9);
  await run('list');
  writeFileSync(file, readFileSync(file, 'utf8').replace('Team', 'Next'));
  utimesSync(file, 1e9, 1e9);
  expect((await run('list')).stdout).toContain('Next copy.');
});

test('an index that is deleted, overwritten or damaged within changes no answer', async () => {
  const { run, data } = library();
  const [summaries, text] = [join(data, 'index.db'), join(data, 'search.db')];
  const answers = async () => [
    (await run('list', '--json')).json(),
    (await run('search', 'budget', '--json')).json(),
  ];
  const expected = await answers();
  for (const damage of [
    (index) => rmSync(index),
    (index) => writeFileSync(index, 'rubbish'.repeat(999)),
    (index) => writeFileSync(index, readFileSync(index).fill(0xff, 4096)),
  ]) {
    [summaries, text].forEach(damage);
    expect(await answers()).toEqual(expected);
    expect(readFileSync(summaries).includes('Team copy.')).toBe(true);
    expect(readFileSync(text).includes('Mind the budget')).toBe(true);
  }
});

test('the app and two commands share one new data folder', async () => {
  const home = temporaryFolder();
  const [app, ...commands] = await Promise.all([
    serveBuiltApp(isolatedEnvironment(home)),
    runCli(home, ['search', 'meeting', '--json']),
    runCli(home, ['search', 'meeting', '--json']),
  ]);
  onTestFinished(async () => expect(await app.stop()).toBe(''));
  for (const command of commands) {
    expect(command).toMatchObject({ exitCode: 0, stderr: '' });
    expect(command.json().skills[0].name).toBe('meeting-notes');
  }
});
