import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillText } from '../../testing/folders.ts';
import { runCli } from '../../testing/run-cli.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';

test('a warning fails only with --strict, and --fix mends it', async () => {
  const home = temporaryFolder({
    'skills/memo/SKILL.md': skillText('memo', 'Writes short memos. Use when: asked'),
    'skills/cv/SKILL.md': Buffer.from(
      skillText('cv', 'Polishes a résumé. Use when hiring.'),
      'latin1',
    ),
  });
  const path = join(home, 'skills/memo/SKILL.md');
  const lenient = await runCli(home, ['validate', path, '--json']);
  expect(lenient.exitCode).toBe(0);
  expect(lenient.json()).toEqual({
    problems: [
      {
        code: 'needs-quotes',
        severity: 'warning',
        message: expect.stringContaining('colon'),
        path,
        line: 3,
      },
    ],
  });

  const strict = await runCli(home, ['validate', 'skills', '--strict']);
  expect(strict).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('2 skills: 0 errors, 2 warnings, 0 hints.'),
  });

  const fixing = await runCli(home, [
    'validate',
    'skills',
    '--strict',
    '--fix',
    '--encoding',
    'windows-1252',
    '--json',
  ]);
  expect(fixing.exitCode).toBe(0);
  expect(fixing.json()).toMatchObject({
    problems: [],
    fixed: [{ code: 'not-utf8' }, { code: 'needs-quotes' }],
  });
  expect(readFileSync(path, 'utf8')).toBe(
    skillText('memo', '"Writes short memos. Use when: asked"'),
  );
});

test('a broken skill and a missing folder are errors', async () => {
  const home = temporaryFolder({ 'skills/memo/SKILL.md': '' });
  const { exitCode, json } = await runCli(home, ['validate', 'skills', 'gone', '--json']);
  expect(exitCode).toBe(1);
  expect(json().problems).toMatchObject([
    { severity: 'error', path: join(home, 'gone') },
    { severity: 'error', code: 'empty-file' },
  ]);
});

test('a folder with no skill does not pass a strict check', async () => {
  const home = temporaryFolder({ 'memo/README.md': '' });
  const { exitCode, json } = await runCli(home, ['validate', 'memo', '--strict', '--json']);
  expect([exitCode, json().problems]).toMatchObject([1, [{ code: 'no-skills' }]]);
});
