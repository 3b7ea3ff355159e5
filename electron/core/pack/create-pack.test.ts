import fs from 'node:fs';
import { join } from 'node:path';
import { Uint8ArrayReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { say } from '../../../shared/messages/say.ts';
import { needs } from '../../../testing/abilities.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import type { PackReport, PackRequest } from './create-pack.ts';

const TWO = { 'memo/SKILL.md': skillText('memo'), 'poem/SKILL.md': skillText('poem') };

function setUp(files: Files, target: PackRequest['target'] = 'claude') {
  const { core, home } = testCore({ Team: files });
  const out = join(home, target === 'plugin' ? 'kit.zip' : 'out');
  return {
    core,
    home,
    out,
    pack: (request: Partial<PackRequest> = {}) => core.pack.apply({ target, out, ...request }),
    edit: async (edited: Files) => {
      writeFiles(join(home, 'Team'), edited);
      await core.library.reload();
    },
    switchOff: (name: string) => core.stacks.save({ ...core.stacks.active(), block: [name] }),
  };
}

async function unzip(path: string): Promise<Record<string, string>> {
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(fs.readFileSync(path))), {
    useWebWorkers: false,
  });
  const files: Record<string, string> = {};
  for (const entry of await reader.getEntries())
    if (!entry.directory) files[entry.filename] = await entry.getData(new TextWriter());
  return files;
}

const statesOf = ({ skills }: PackReport) =>
  Object.fromEntries(skills.map(({ name, state }) => [name, state]));

test('each ZIP holds one adapted skill, and the source stays as it is', async () => {
  const source = '---\nname: My Memo\ndescription: Use: <b>\nv: 1\n---\nCopy form/SKILL.md.\n';
  const { pack, home, out } = setUp({
    'memo/skill.md': source,
    'memo/form/SKILL.md': 'A form',
    'memo/form/SKILL-inner.md': 'Another',
    'memo/.env': 'KEY=made-up',
    'memo/evals/triggers.json': '[]',
    'broken/SKILL.md': 'No fields',
  });
  const report = await pack();
  expect(statesOf(report)).toEqual({ 'My Memo': 'new', broken: 'held' });
  expect(fs.readdirSync(out)).toEqual(['my-memo.zip']);
  expect(await unzip(join(out, 'my-memo.zip'))).toEqual({
    'my-memo/SKILL.md': expect.stringMatching(
      /^---\nname: my-memo\n[^]*Copy form\/SKILL\.md\.\n[^]*`form\/SKILL-inner-2\.md`/,
    ),
    'my-memo/form/SKILL-inner-2.md': 'A form',
    'my-memo/form/SKILL-inner.md': 'Another',
  });
  expect(fs.readFileSync(join(home, 'Team/memo/skill.md'), 'utf8')).toBe(source);

  await pack({ includesSecret: () => true });
  expect(await unzip(join(out, 'my-memo.zip'))).toHaveProperty(['my-memo/.env']);
  await pack();
  expect(await unzip(join(out, 'my-memo.zip'))).not.toHaveProperty(['my-memo/.env']);
});

test('it tells what changed since the last pack, even once the ZIPs are thrown away', async () => {
  const { core, pack, out, edit, switchOff } = setUp({ ...TWO, 'ode/SKILL.md': skillText('ode') });
  expect(await core.pack.status('claude')).toBeNull();
  await pack();
  const untouched = fs.statSync(join(out, 'ode.zip')).ino;
  await edit({ 'memo/style.md': 'Short.', 'tale/SKILL.md': skillText('tale') });
  switchOff('poem');
  expect((await core.pack.status('claude'))?.counts).toMatchObject({
    new: 1,
    changed: 1,
    unchanged: 1,
    removed: 1,
  });
  expect(await core.pack.status('chatgpt')).toBeNull();

  const report = await pack();
  expect([statesOf(report), report.removed]).toEqual([
    { memo: 'changed', ode: 'unchanged', tale: 'new' },
    ['poem'],
  ]);
  expect(fs.readdirSync(out).sort()).toEqual(['memo.zip', 'ode.zip', 'tale.zip']);
  expect(fs.statSync(join(out, 'ode.zip')).ino).toBe(untouched);

  fs.rmSync(out, { recursive: true });
  const part = await pack({ only: ['memo'] });
  expect([statesOf(part), part.removed]).toEqual([{ memo: 'unchanged' }, []]);
  expect(fs.readdirSync(out)).toEqual(['memo.zip']);
  expect((await core.pack.status('claude'))?.counts).toMatchObject({ new: 0, unchanged: 3 });
});

test('a file of the user’s, or a ZIP of ours that they changed, is neither replaced nor removed', async () => {
  const { pack, out, edit, switchOff } = setUp(TWO);
  writeFiles(out, { 'memo.zip': 'Mine' });
  expect(statesOf(await pack())).toEqual({ memo: 'held', poem: 'new' });
  const changed = fs.readFileSync(join(out, 'poem.zip')).fill(1, 10, 12);
  fs.writeFileSync(join(out, 'poem.zip'), changed);
  await edit({ 'poem/more.md': 'More' });
  expect(statesOf(await pack())).toEqual({ memo: 'held', poem: 'held' });
  switchOff('poem');
  await pack();
  expect(fs.readFileSync(join(out, 'memo.zip'), 'utf8')).toBe('Mine');
  expect(fs.readFileSync(join(out, 'poem.zip'))).toEqual(changed);
  await expect(pack({ target: 'plugin', out: join(out, 'memo.zip') })).rejects.toMatchObject({
    code: 'pack-in-the-way',
  });
});

test('an answer is kept until the text that it replaces changes', async () => {
  const long = (word: string) => skillText('ode', `${word} `.repeat(300));
  const { pack, out, edit } = setUp({
    ...TWO,
    'other/SKILL.md': skillText('Memo'),
    'ode/SKILL.md': long('Write'),
  });
  expect(statesOf(await pack({ answers: [{ skill: 'Memo', name: 'poem' }] }))).toMatchObject({
    Memo: 'held',
    memo: 'new',
    ode: 'held',
  });
  await pack({
    answers: [
      { skill: 'Memo', name: 'note' },
      { skill: 'ode', description: 'Odes' },
    ],
  });
  expect((await unzip(join(out, 'ode.zip')))['ode/SKILL.md']).toContain('description: Odes\n');
  await edit({ 'ode/SKILL.md': long('Compose') });
  const report = await pack();
  expect([statesOf(report), report.removed]).toMatchObject([
    { Memo: 'unchanged', ode: 'held' },
    [],
  ]);
});

test('a skill that breaks keeps its earlier ZIP, whatever that is called', async () => {
  const { pack, out, edit } = setUp({ 'memo/SKILL.md': skillText('My_Memo') });
  await pack();
  await edit({ 'memo/SKILL.md': '---\nname: My_Memo\n---\n' });
  const report = await pack();
  expect([statesOf(report), report.removed]).toEqual([{ My_Memo: 'held' }, []]);
  expect(fs.readdirSync(out)).toEqual(['my-memo.zip']);
});

test('each uploader has its own limit on files', async () => {
  const many = Array.from({ length: 200 }, (_, index) => [`memo/${index}.md`, '']);
  const { core, out } = setUp({ 'memo/SKILL.md': skillText('memo'), ...Object.fromEntries(many) });
  const problems = async (target: 'claude' | 'chatgpt') =>
    (await core.pack.plan({ target, out })).skills[0]!.problems.map((problem) => say(problem));
  expect(await problems('claude')).toEqual([expect.stringContaining('201 files')]);
  expect(await problems('chatgpt')).toEqual([]);
  expect(fs.existsSync(out)).toBe(false);
});

test('claude.ai gets no plugin’s manifest, and no ZIP within a ZIP', async () => {
  const { pack, out } = setUp({
    ...TWO,
    'memo/.claude-plugin/plugin.json': '{}',
    'memo/größe.xlsx': '',
    'poem/more.ZIP': '',
  });
  const { skills } = await pack();
  expect(skills).toMatchObject([
    { changes: { length: 1 }, warnings: { length: 2 } },
    { path: null, problems: [{ $message: 'pack-content.zip' }] },
  ]);
  expect(Object.keys(await unzip(join(out, 'memo.zip')))).toEqual([
    'memo/SKILL.md',
    'memo/größe.xlsx',
  ]);
});

test('a colleague can import a plugin’s ZIP', async () => {
  const { pack, out } = setUp(TWO, 'plugin');
  await pack();
  const { core } = testCore({ Theirs: { 'ode/SKILL.md': skillText('ode') } });
  await core.importExport.importAll(out, core.stacks.active().layers[0]!, 'skip');
  const { resolutions } = await core.library.view();
  expect(resolutions.map(({ name }) => name)).toEqual(['memo', 'ode', 'poem']);
});

test('nothing is packed into a skill, a marketplace into a layer, or from half a stack', async () => {
  const { pack, home } = setUp(TWO);
  await expect(pack({ out: join(home, 'Team/memo/out') })).rejects.toMatchObject({
    code: 'overlap',
  });
  await expect(pack({ target: 'marketplace', out: join(home, 'Team/out') })).rejects.toMatchObject({
    code: 'overlap',
  });
  fs.rmSync(join(home, 'Team'), { recursive: true });
  await expect(pack()).rejects.toMatchObject({ code: 'layer-unreadable' });
});

test('a plugin’s version moves when its content does, and only then', async () => {
  const { pack, out, edit } = setUp(TWO, 'plugin');
  const version = async () => {
    await pack({ name: 'kit' });
    return JSON.parse((await unzip(out))['.claude-plugin/plugin.json']!).version;
  };
  const first = await version();
  expect([first, await version()]).toEqual([expect.stringMatching(/^1\.0\.\d+$/), first]);
  await edit({ 'memo/SKILL.md': skillText('memo', 'Other.') });
  expect(await version()).toMatch(/^1\.1\./);
  await edit(TWO);
  fs.rmSync(out);
  expect(await version()).toBe(first.replace('1.0.', '1.2.'));

  const elsewhere = setUp({ ...TWO, 'memo/more.md': 'More' }, 'plugin');
  expect((await elsewhere.pack({ name: 'kit' })).plugin?.version).not.toBe(first);
  expect((await elsewhere.pack({ out, name: 'kit' })).plugin?.version).toMatch(/^1\.3\./);
});

test('a marketplace follows the stack, keeps the user’s files, and stops at an edit', async () => {
  const { pack, home, out, edit, switchOff } = setUp({ ...TWO, 'memo/a/b.md': 'B' }, 'marketplace');
  writeFiles(out, { 'README.md': 'Mine' });
  await pack({ name: 'kit' });
  const skills = join(out, 'plugins/kit/skills');
  const memo = join(skills, 'memo/SKILL.md');
  // As git leaves it on Windows.
  fs.writeFileSync(memo, skillText('memo').replaceAll('\n', '\r\n'));
  fs.rmSync(join(home, 'Team/memo/a'), { recursive: true });
  await edit({ 'memo/a': 'Now a file', 'memo/SKILL.md': skillText('memo', 'New.') });
  switchOff('poem');
  expect((await pack()).plugin).toMatchObject({
    name: 'kit',
    version: expect.stringMatching(/^1\.1\./),
  });
  expect(fs.readdirSync(skills)).toEqual(['memo']);
  expect(fs.readFileSync(join(skills, 'memo/a'), 'utf8')).toBe('Now a file');

  fs.writeFileSync(memo, 'Edited there');
  await edit({ 'memo/a': 'Later' });
  await expect(pack()).rejects.toMatchObject({ code: 'pack-in-the-way' });
  const read = (path: string) => fs.readFileSync(path, 'utf8');
  expect([memo, join(skills, 'memo/a'), join(out, 'README.md')].map(read)).toEqual([
    'Edited there',
    'Now a file',
    'Mine',
  ]);
});

test('someone else’s marketplace is left alone', async () => {
  const { pack, out } = setUp(TWO, 'marketplace');
  writeFiles(out, { '.claude-plugin/marketplace.json': '{}' });
  await expect(pack()).rejects.toMatchObject({ code: 'pack-in-the-way' });
  expect(fs.readdirSync(out)).toEqual(['.claude-plugin']);
});

test('a link in place of a ZIP is not written through', async () => {
  needs('symbolic links');
  const { pack, home, out } = setUp(TWO);
  fs.mkdirSync(out);
  fs.symlinkSync(join(home, 'nowhere'), join(out, 'memo.zip'));
  expect(statesOf(await pack())).toEqual({ memo: 'held', poem: 'new' });
});

test.each([
  ['an override', 'memo', 'SKILL.md'],
  ['an override in a folder of another name', 'letters', 'SKILL.md'],
  ['one file of a skill', 'memo', 'notes.md'],
])('%s that is not downloaded is never taken for deleted', async (_, folder, file) => {
  const { core, home } = testCore({
    Base: TWO,
    Team: { [`${folder}/SKILL.md`]: skillText('memo', 'Ours.'), [`${folder}/notes.md`]: 'Notes.' },
  });
  const pack = (target: PackRequest['target'], leftOut: string[] = []) =>
    core.pack.apply({ target, out: join(home, target), leftOut });
  await pack('claude');
  await pack('marketplace');
  fs.renameSync(join(home, 'Team', folder, file), join(home, 'Team', folder, `.${file}.icloud`));

  const report = await pack('claude');
  expect([statesOf(report), report.removed]).toEqual([{ memo: 'held', poem: 'unchanged' }, []]);
  expect((await unzip(join(home, 'claude/memo.zip')))['memo/SKILL.md']).toContain('Ours.');
  await expect(pack('marketplace')).rejects.toMatchObject({ code: 'pack-incomplete' });
  expect((await pack('marketplace', ['memo'])).removed).toEqual(['memo']);
});

test('no conflict copy is packed, even when its original is gone', async () => {
  const mark = ' (Ana’s conflicted copy 2026-03-01)';
  const { pack, out } = setUp({
    'memo/SKILL.md': skillText('memo'),
    [`memo/SKILL${mark}.md`]: skillText('memo', 'Hers.'),
    [`memo${mark}/SKILL.md`]: skillText('memo', 'Hers.'),
    [`poem${mark}/SKILL.md`]: skillText('poem'),
  });
  expect(statesOf(await pack())).toEqual({ memo: 'new', poem: 'held' });
  expect(await unzip(join(out, 'memo.zip'))).toEqual({ 'memo/SKILL.md': skillText('memo') });
});

test('a pack says when a lower copy stands in for an override that does not load', async () => {
  const { core, home } = testCore({ Base: TWO, Team: { 'memo/SKILL.md': '---\nname: mem' } });
  const { skills } = await core.pack.apply({ target: 'plugin', out: join(home, 'kit.zip') });
  expect(Object.fromEntries(skills.map(({ name, warnings }) => [name, warnings.map(say)]))).toEqual(
    {
      mem: [],
      memo: [expect.stringMatching(/in Team does not load, so the one in Base is/)],
      poem: [],
    },
  );
});
