import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderState } from '../../testing/folder-state.ts';
import { skillText } from '../../testing/folders.ts';
import { runCli } from '../../testing/run-cli.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { zipFile } from '../../testing/zip-file.ts';

test('a skill survives export and import, without what tools made, its tests or its keys', async () => {
  const kept = {
    'memo/SKILL.md': skillText('memo'),
    'memo/scripts/run.sh': 'curl example.test',
    'memo/refs/evals/模板.md': 't',
    'memo/.config/a': 'a',
  };
  const dropped = [
    'evals/evals.json',
    'scripts/__pycache__/a',
    'a.pyc',
    'node_modules/a',
    '.DS_Store',
    '.env',
    '.skillstack/base.json',
  ];
  const all = [...Object.entries(kept), ...dropped.map((path) => [`memo/${path}`, 'x'])];
  const home = temporaryFolder(
    Object.fromEntries(all.map(([path, text]) => [`from/${path}`, text])),
  );
  fs.chmodSync(join(home, 'from/memo/scripts/run.sh'), 0o755);

  const exported = await runCli(home, [
    'export',
    'memo',
    '--source',
    'from',
    '--out',
    'memo.skill',
    '--json',
  ]);
  expect(exported.json()).toEqual({
    name: 'memo',
    path: join(home, 'memo.skill'),
    files: Object.keys(kept).sort(),
    leftOut: ['memo/.env'],
  });

  const imported = await runCli(home, ['import', 'memo.skill', '--into', 'to', '--json']);
  expect(imported.exitCode).toBe(0);
  expect(imported.json()).toMatchObject({
    imported: [{ name: 'memo', path: join(home, 'to', 'memo', 'SKILL.md') }],
    skipped: [],
    problems: [],
    review: [{ kind: 'network', file: 'scripts/run.sh', line: 1 }, { kind: 'script' }],
  });
  expect(folderState(join(home, 'to'))).toEqual(kept);
  const isExecutable = (path: string) => (fs.statSync(join(home, 'to', path)).mode & 0o100) !== 0;
  // Windows has no executable bit.
  expect([isExecutable('memo/scripts/run.sh'), isExecutable('memo/SKILL.md')]).toEqual([
    process.platform !== 'win32',
    false,
  ]);
});

test('a refusal exits with 1 and keeps the shape of the JSON; wrong usage exits with 2', async () => {
  const home = temporaryFolder({
    'bad.zip': zipFile({ 'memo/SKILL.md': skillText('memo'), '../evil': 'x' }),
  });
  const refused = await runCli(home, ['import', 'bad.zip', '--into', 'to', '--json']);
  expect([refused.exitCode, fs.existsSync(join(home, 'to'))]).toEqual([1, false]);
  expect(refused.json()).toMatchObject({
    imported: [],
    skipped: [],
    problems: [{ code: 'archive-leads-outside', severity: 'error' }],
  });
  expect(
    (await runCli(home, ['import', 'bad.zip', '--into', 'to', '--on-clash', 'merge'])).exitCode,
  ).toBe(2);
});
