import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { needs } from '../../../testing/abilities.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';

function setUp(files: Files, library: Files = {}) {
  const { core, home } = testCore({ Mine: library });
  writeFiles(home, files);
  return { core, home, views: core.agents };
}

describe('a one-click fix', () => {
  test.each([
    ['codex', '.agents/skills/memo/SKILL.md', `\ufeff${skillText('memo')}`, 'rejected', /UTF-8/],
    [
      'opencode',
      '.claude/skills/memo/SKILL.md',
      skillText('memo', 'Writes.\nargument-hint: [a] [b]'),
      'rejected',
      /quotes/,
    ],
    [
      'gemini-cli',
      '.gemini/skills/memo/SKILL.md',
      '---\ndescription: Writes.\n---\n',
      'rejected',
      /Name it/,
    ],
    [
      'opencode',
      '.claude/skills/memo/SKILL.md',
      '---\nname: memo\ndescription: Posts to #news\nargument-hint: [a] [b]\n---\n',
      'rejected',
      /^Fix 2 problems in the file$/,
    ],
    ['claude-code', '.claude/skills/memo/skill.md', skillText('memo'), 'not-found', /Rename/],
    [
      'claude-code',
      '.claude/skills/office/memo/SKILL.md',
      skillText('memo'),
      'not-found',
      /Move it up/,
    ],
    ['claude-code', '.agents/skills/memo/SKILL.md', skillText('memo'), 'not-found', /Copy it/],
    ['codex', 'Mine/memo/SKILL.md', skillText('memo'), 'not-found', /Copy it/],
  ])('has %s list %s, and can be undone', async (agent, file, content, status, title) => {
    if (file.endsWith('skill.md')) needs('renames that change only the case');
    const { core, home, views } = setUp({ [file]: content });
    const request = { agent, skill: 'memo' };
    const path = join(home, file);
    expect(inEnglish(await views.copies(request))).toMatchObject([
      { path, status, oneClick: expect.stringMatching(title) },
    ]);

    const { undo, outcome } = await views.fix({ ...request, path });
    expect(inEnglish(outcome)).toBe('Fixed memo.');
    const [fixed] = await views.copies(request);
    expect(fixed).toMatchObject({
      status: expect.stringMatching(/listed|name-only/),
      oneClick: null,
    });

    await core.operations.undo(undo);
    expect(readFileSync(path, 'utf8')).toBe(content);
    expect(await views.copies(request)).toMatchObject([{ path, status }]);
  });

  test.each([
    ['a repair', '.agents/skills/memo/SKILL.md', '\ufeff---\nname: memo\n---\nText.\n'],
    ['a copy', '.claude/skills/memo/SKILL.md', `\ufeff${skillText('memo')}`],
  ])('does not say “Fixed” after %s that the agent still rejects', async (_what, file, content) => {
    const { home, views } = setUp({ [file]: content });
    const { outcome } = await views.fix({ agent: 'codex', skill: 'memo', path: join(home, file) });
    expect(inEnglish(outcome)).toMatch(/^Changed memo, but a problem remains.*rejects it/);
  });

  test('is not offered where it takes a decision, would clash, or is not the user’s file', async () => {
    const { views, home } = setUp({
      '.gemini/skills/bare/SKILL.md': '---\nname: bare\n---\nText.\n',
      '.gemini/skills/memo/SKILL.md': skillText('memo'),
      '.claude/skills/memo/SKILL.md': skillText('memo'),
      '.gemini/extensions/kit/skills/late/SKILL.md': `\n${skillText('late')}`,
    });
    for (const skill of ['bare', 'memo', 'late']) {
      expect((await views.copies({ agent: 'gemini-cli', skill })).at(-1)).toMatchObject({
        description: null,
        oneClick: null,
      });
    }
    await expect(
      views.fix({
        agent: 'gemini-cli',
        skill: 'memo',
        path: join(home, '.claude/skills/memo/SKILL.md'),
      }),
    ).rejects.toMatchObject({ code: 'no-fix' });
    expect(existsSync(join(home, '.gemini/skills/memo-2'))).toBe(false);
  });
});

test('the table pages, searches and counts what needs attention', async () => {
  const skills = Array.from({ length: 120 }, (_, at) => [
    `.agents/skills/s${at}/SKILL.md`,
    `${at === 7 ? '\ufeff' : ''}${skillText(`s${at}`)}`,
  ]);
  const { views } = setUp(Object.fromEntries(skills), { 'own/SKILL.md': skillText('__proto__') });
  const table = (change = {}) =>
    views.table({
      agents: ['claude-code', 'codex'],
      search: '',
      attentionOnly: false,
      page: 1,
      ...change,
    });
  expect(await table({ page: 9 })).toMatchObject({
    page: 2,
    rows: { length: 21 },
    counts: { all: 121, attention: 1 },
    agents: [{ shown: 0 }, { shown: 119 }],
  });
  expect((await table({ attentionOnly: true })).rows).toMatchObject([
    { skill: 's7', cells: [{ status: 'not-found' }, { status: 'rejected' }] },
  ]);
  const { rows } = await table({ page: 2, locale: 'en' });
  expect(rows.slice(-2).map(({ skill }) => skill)).toEqual(['s119', '__proto__']);
  expect((await table({ search: 'PROTO' })).rows).toMatchObject([{ skill: '__proto__' }]);
  await expect(table({ project: '~/gone' })).rejects.toMatchObject({ code: 'project-not-found' });
});

test('an agent’s view is a loader of its winners, even those that we would not load', async () => {
  const { views, home } = setUp({
    '.claude/skills/memo/SKILL.md': 'Write a memo.\n',
    '.claude/skills/memo/notes.txt': 'notes',
    '.claude/skills/memo/evals/triggers.json': '[]',
    'app/.claude/skills/memo/SKILL.md': skillText('memo'),
    'app/.claude/commands/ship.md': 'Ship it.\n',
    'app/.claude/commands/secret.md':
      '---\ndescription: No.\ndisable-model-invocation: true\n---\n',
    'app/.agents/skills/twin/SKILL.md': skillText('twin'),
    '.agents/skills/twin/SKILL.md': skillText('twin'),
  });
  const loader = views.loader({ agent: 'claude-code', project: join(home, 'app') });
  expect(await loader.list()).toMatchObject([
    { name: 'memo', layer: 'user', description: 'Write a memo.' },
    { name: 'ship' },
  ]);
  expect(await loader.load('memo')).toMatchObject({
    body: 'Write a memo.\n',
    files: [{ path: 'SKILL.md' }, { path: 'notes.txt' }],
  });
  expect(Buffer.from(await loader.read('memo', 'notes.txt')).toString()).toBe('notes');
  await expect(loader.read('memo', 'evals/triggers.json')).rejects.toMatchObject({
    code: 'file-not-found',
  });
  await expect(loader.read('memo', '../other')).rejects.toMatchObject({ code: 'path-outside' });
  await expect(loader.read('ship', 'secret.md')).rejects.toMatchObject({ code: 'file-not-found' });
  await expect(loader.load('secret')).rejects.toMatchObject({ code: 'skill-not-found' });
  expect(await views.loader({ agent: 'codex', project: join(home, 'app') }).list()).toMatchObject([
    { name: 'twin', description: '' },
    { name: 'twin (2)' },
  ]);
});

test('it names the skill folders on this computer and in a project', () => {
  const { views, home } = setUp({
    '.claude/skills/.keep': '',
    '.pi/agent/skills/.keep': '',
    'app/.windsurf/skills/.keep': '',
  });
  expect(views.folders('~/app').filter(({ exists }) => exists)).toMatchObject([
    {
      path: join(home, '.claude/skills'),
      scope: 'user',
      agents: expect.arrayContaining(['Claude Code', 'OpenCode']),
    },
    { path: join(home, '.pi/agent/skills'), agents: ['Pi'] },
    { path: join(home, 'app/.windsurf/skills'), scope: 'project', agents: ['Windsurf'] },
  ]);
});
