import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';

test("other installers' lock files give the origin of the skills that they govern, and of no namesake", async () => {
  const files = {
    'memo/SKILL.md': skillText('memo'),
    'constructor/SKILL.md': skillText('constructor'),
  };
  const { core, home } = testCore({
    '.agents/skills': files,
    'shop/.claude/skills': files,
    elsewhere: files,
  });
  const personal = {
    source: 'acme/skills',
    sourceUrl: 'https://me:made-up@example.test/acme/skills.git',
    installedAt: '2026-01-02T03:04:05Z',
  };
  writeFiles(home, {
    '.agents/.skill-lock.json': JSON.stringify({ version: 3, skills: { memo: personal } }),
    'shop/skills-lock.json': `\uFEFF${JSON.stringify({ version: 1, skills: { memo: { source: 'acme/shop', ref: 'v2', skillPath: null } } })}`,
  });
  const originOf = (folder: string) => core.importExport.origin(join(home, folder, 'SKILL.md'));

  expect(await originOf('.agents/skills/memo')).toMatchObject({
    source: 'https://example.test/acme/skills.git',
    at: Date.UTC(2026, 0, 2, 3, 4, 5),
  });
  expect(await originOf('shop/.claude/skills/memo')).toMatchObject({
    source: 'acme/shop',
    ref: 'v2',
  });
  expect([await originOf('elsewhere/memo'), await originOf('.agents/skills/constructor')]).toEqual([
    null,
    null,
  ]);

  writeFiles(home, { 'shop/skills-lock.json': '<<<<<<< HEAD' });
  await expect(originOf('shop/.claude/skills/memo')).rejects.toThrow(
    'skills-lock.json may say where this skill came from, but cannot be read',
  );
});
