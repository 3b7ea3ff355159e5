import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeText, TEXT_ENCODINGS } from '../../../shared/skill/text-file.ts';
import { skillText, type Files } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { createCore } from '../create-core.ts';

const UNTIDY = skillText('memo', 'Use when: notes need tidying');
const LATIN = Buffer.from(skillText('memo', 'Résumé helper. Use when: hiring'), 'latin1');

function withSkill(files: Files) {
  const made = testCore({ layer: files });
  const path = join(made.home, 'layer', Object.keys(files)[0]!);
  async function open(file = 'SKILL.md') {
    const content = await made.core.editing.read({ path, file });
    if (content.kind !== 'text') throw new Error(`${file} is ${content.kind}`);
    return { file, text: content.text, baseHash: content.hash };
  }
  return { ...made, editing: made.core.editing, path, open };
}

test.each(TEXT_ENCODINGS)(
  'saving keeps %s and mixed line ends, and no edit changes no byte',
  async (encoding) => {
    const text = skillText('memo').replace('\n', '\r\n');
    const { editing, path, open } = withSkill({ 'memo/SKILL.md': encodeText(text, encoding) });
    await editing.save(path, await open());
    expect(readFileSync(path)).toEqual(Buffer.from(encodeText(text, encoding)));
    await editing.save(path, { ...(await open()), text: `${text}字` });
    expect(readFileSync(path)).toEqual(Buffer.from(encodeText(`${text}字`, encoding)));
  },
);

test('a file that changed on disk is left alone, and the draft outlives the process', async () => {
  const { core, env, editing, path, open } = withSkill({ 'memo/SKILL.md': skillText('memo') });
  const draft = { ...(await open()), text: 'mine' };
  core.drafts.put(path, draft);
  writeFileSync(path, skillText('memo', 'Theirs'));
  await expect(editing.save(path, draft)).rejects.toMatchObject({ code: 'changed-on-disk' });
  expect(readFileSync(path, 'utf8')).toContain('Theirs');

  const next = createCore({ env, host: core.host });
  expect(await next.editing.begin(path)).toEqual([draft]);
  await next.close();

  await editing.save(path, { ...(await open()), text: 'mine' });
  expect([readFileSync(path, 'utf8'), core.drafts.list()]).toEqual(['mine', []]);
});

test('a file that did not decode is neither saved over nor fixed until it is converted', async () => {
  const { core, editing, path, open } = withSkill({ 'memo/SKILL.md': LATIN });
  await expect(editing.save(path, await open())).rejects.toMatchObject({ code: 'not-utf8' });
  expect(await editing.fixer.apply([{ path }])).toMatchObject({
    fixed: [],
    leftAlone: [{ reason: expect.stringContaining('UTF-8') }],
  });
  const target = { path, file: 'SKILL.md' };
  await expect(editing.convert(target, 'utf-8')).rejects.toMatchObject({ code: 'wrong-encoding' });
  expect(readFileSync(path)).toEqual(LATIN);

  const { undo } = await editing.convert(target, 'windows-1252');
  expect(readFileSync(path, 'utf8')).toContain('Résumé');
  await core.authoring.undo(undo);
  expect(readFileSync(path)).toEqual(LATIN);
});

test('fixing renames, re-encodes and edits in one change, which the history and Undo cover', async () => {
  const original = Buffer.from(encodeText(UNTIDY, 'utf-16le'));
  const { core, home, editing, path } = withSkill({ 'memo/skill.md': original });
  const { skills } = await editing.fixer.plan(await editing.copies());
  expect(skills).toMatchObject([{ path, fixes: 3 }]);
  const { after } = await editing.fixer.preview({ path });
  expect(readFileSync(path)).toEqual(original);

  const { fixed, undo } = await editing.fixer.apply(skills);
  expect(readdirSync(join(home, 'layer/memo'))).toEqual(['SKILL.md']);
  expect(readFileSync(fixed[0]!.path, 'utf8')).toBe(after);
  expect(after).toBe(skillText('memo', '"Use when: notes need tidying"'));
  const oldest = (await core.authoring.versions(fixed[0]!.path)).at(-1)!;
  expect(Buffer.from(core.authoring.readVersion(oldest.id)[0]!.bytes)).toEqual(original);

  await core.authoring.undo(undo);
  expect(readFileSync(path)).toEqual(original);
});

test('a skill that changed since the preview is left alone, and the others are fixed', async () => {
  const { editing, path } = withSkill({
    'memo/SKILL.md': UNTIDY,
    'note/SKILL.md': `\n${skillText('note')}`,
  });
  const { skills } = await editing.fixer.plan(await editing.copies());
  writeFileSync(path, `${UNTIDY}More.\n`);
  expect(await editing.fixer.apply(skills)).toMatchObject({
    fixed: [{ path: expect.stringContaining('note') }],
    leftAlone: [{ path }],
  });
  expect(readFileSync(path, 'utf8')).toBe(`${UNTIDY}More.\n`);
});

test('a guess is made only when it is chosen', async () => {
  const { editing, path } = withSkill({ 'memo/SKILL.md': '# Memo\n\nLead with the decision.\n' });
  expect(await editing.fixer.preview({ path })).toMatchObject({
    fixed: [],
    guesses: [{ code: 'no-frontmatter' }],
  });
  await editing.fixer.apply([{ path, guesses: ['no-frontmatter'] }]);
  expect(readFileSync(path, 'utf8')).toBe(
    skillText('memo', 'Lead with the decision.', '# Memo\n\nLead with the decision.\n'),
  );
});

test('files are told apart, and none outside the skill can be read', async () => {
  const { editing, path } = withSkill({
    'memo/SKILL.md': skillText('memo'),
    'memo/a.PNG': 'x',
    'memo/b.bin': '\0',
    'secret.txt': 'x',
  });
  const kinds = await Promise.all(
    ['a.PNG', 'b.bin', 'c.md'].map(async (file) => (await editing.read({ path, file })).kind),
  );
  expect(kinds).toEqual(['image', 'binary', 'missing']);
  await expect(editing.read({ path, file: '../secret.txt' })).rejects.toMatchObject({
    code: 'path-outside',
  });
});

test('hints know the stack, the files and the environment', async () => {
  const body =
    'Use the `charts` skill and the `tables` skill. See [a](a.md), [b](b.md). Send $SET_KEY and $UNSET_KEY.';
  const files = {
    'memo/SKILL.md': skillText('memo', 'Writes short memos. Use when asked.', body),
    'memo/a.md': '',
    'charts/SKILL.md': skillText('charts'),
  };
  const { core, home } = testCore({ layer: files }, { SET_KEY: 'made-up' });
  core.stacks.save({ ...core.stacks.active(), block: ['charts'] });
  const hints = await core.editing.hints(join(home, 'layer/memo/SKILL.md'));
  expect(hints.map(({ code }) => code)).toEqual([
    'blocked-skill',
    'missing-skill',
    'missing-file',
    'unset-variable',
  ]);
});
