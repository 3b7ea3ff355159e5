import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newLayer } from '../../../shared/stack/stack.ts';
import { linkFolder } from '../../../testing/abilities.ts';
import { writeFiles, type Files } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { memo } from '../../../testing/test-updates.ts';

/** The skill `memo` was never imported, and has two versions. */
async function setUp(others: Files = {}) {
  const { core, home } = testCore({ Mine: { 'memo/SKILL.md': memo(), ...others } });
  const at = (folder: string) => join(home, 'Mine', folder);
  const path = (folder: string) => join(at(folder), 'SKILL.md');
  const bytes = Buffer.from(memo({ last: 'Edited' }));
  await core.curation.saveFile(path('memo'), { path: 'SKILL.md', bytes });
  await core.curation.caughtUp();
  async function versionsOf(folder: string) {
    await core.library.refresh();
    return (await core.curation.versions(path(folder))).length;
  }
  async function pointTo(root: string) {
    const layers = [newLayer('Ours', { kind: 'folder', path: root })];
    const { undo } = core.stackChanges.update('default', { layers });
    await core.library.view();
    await core.curation.caughtUp();
    return undo;
  }
  return { core, home, at, path, versionsOf, pointTo };
}

test('a folder that another program renames keeps its history and unsaved changes, there and back', async () => {
  const { core, at, path, versionsOf } = await setUp();
  await core.editor.begin(path('memo'));
  core.drafts.put(path('memo'), { file: 'notes.md', text: 'Unsaved', baseHash: null });
  fs.renameSync(at('memo'), at('notes'));
  writeFiles(at('notes'), { 'SKILL.md': memo({ name: 'notes', last: 'Edited' }) });
  await core.library.refresh();
  expect(await core.editor.pathNow(path('memo'))).toBe(path('notes'));
  expect(await versionsOf('notes')).toBe(3);
  expect(core.drafts.list()).toEqual([path('notes')]);

  fs.renameSync(at('notes'), at('memo'));
  expect(await versionsOf('memo')).toBe(3);
});

test('git writes the files anew, and leaves the old folder if it holds an ignored file', async () => {
  const { core, at, path, versionsOf } = await setUp({ 'memo/.DS_Store': '' });
  fs.rmSync(path('memo'));
  writeFiles(at('notes'), { 'SKILL.md': memo({ last: 'Edited' }).replaceAll('\n', '\r\n') });
  await core.library.refresh();
  await core.curation.caughtUp();
  await core.curation.saveFile(path('notes'), { path: 'more.md', bytes: Buffer.from('More') });
  expect(await versionsOf('notes')).toBe(4);
});

test('a folder whose SKILL.md goes before its edit is recorded gets no version without it', async () => {
  const { core, at, path, versionsOf } = await setUp();
  await core.operations.exclusively(async () => {
    writeFiles(at('memo'), { 'extra.md': 'Extra', 'SKILL.md': memo({ last: 'Outside' }) });
    await core.library.refresh();
    fs.rmSync(path('memo'));
  });
  await core.curation.caughtUp();
  writeFiles(at('memo'), { 'SKILL.md': memo({ last: 'Outside' }) });
  expect(await versionsOf('memo')).toBe(3);
});

test('a look-alike with a history of its own keeps that', async () => {
  const { at, versionsOf } = await setUp({ 'twin/SKILL.md': memo({ name: 'twin' }) });
  expect(await versionsOf('twin')).toBe(1);
  fs.rmSync(at('memo'), { recursive: true });
  expect(await versionsOf('twin')).toBe(1);
});

test('a look-alike that was there all along does not get the history of a deleted skill', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { at, versionsOf } = await setUp({ 'twin/SKILL.md': memo({ name: 'twin' }) });
  fs.rmSync(at('memo'), { recursive: true });
  expect(await versionsOf('twin')).toBe(1);
});

test('neither of two folders that could be the missing one gets its history', async () => {
  const { at, versionsOf } = await setUp();
  fs.rmSync(at('memo'), { recursive: true });
  for (const name of ['one', 'two']) writeFiles(at(name), { 'SKILL.md': memo({ name }) });
  expect([await versionsOf('one'), await versionsOf('two')]).toEqual([1, 1]);
});

test('a look-alike does not get the history of a skill that is only outside the layer', async () => {
  const { core, home, at, path } = await setUp();
  const layer = join(home, 'Linked');
  fs.mkdirSync(layer);
  writeFiles(at('twin'), { 'SKILL.md': memo({ name: 'twin' }) });
  linkFolder(at('twin'), join(layer, 'twin'));
  const [mine] = core.stacks.active().layers;
  await core.library.introduce({ ...mine!, source: { kind: 'folder', path: layer } });
  expect(await core.curation.versions(join(layer, 'twin/SKILL.md'))).toHaveLength(1);
  expect(await core.curation.versions(path('memo'))).toHaveLength(2);
});

test('a change that comes right after the rename goes into the same history', async () => {
  const { core, at, path, versionsOf } = await setUp();
  fs.renameSync(at('memo'), at('notes'));
  await core.library.refresh();
  await core.curation.saveFile(path('notes'), { path: 'more.md', bytes: Buffer.from('More') });
  expect(await versionsOf('notes')).toBe(3);
});

test.each([
  ['has moved', true, 2],
  ['was only copied', false, 1],
])('a layer that is pointed to where its folder %s', async (_, isMoved, versions) => {
  const { core, home, at, path, pointTo } = await setUp();
  core.drafts.put(path('memo'), { file: 'notes.md', text: 'Unsaved', baseHash: null });
  const root = writeFiles(join(home, 'Elsewhere'), { 'memo/SKILL.md': memo({ last: 'Edited' }) });
  if (isMoved) fs.rmSync(at(''), { recursive: true });
  await pointTo(root);
  const there = join(root, 'memo/SKILL.md');
  expect(await core.curation.versions(there)).toHaveLength(versions);
  expect(core.drafts.list()).toEqual([isMoved ? there : path('memo')]);
});

test('a moved layer that is first pointed to a wrong folder keeps its histories', async () => {
  const { core, home, at, pointTo } = await setUp();
  fs.renameSync(at(''), join(home, 'Right'));
  await pointTo(writeFiles(join(home, 'Wrong'), { 'other/SKILL.md': memo({ name: 'other' }) }));
  await pointTo(join(home, 'Right'));
  expect(await core.curation.versions(join(home, 'Right/memo/SKILL.md'))).toHaveLength(2);
});

test('histories come back with a layer whose new folder is undone, and then moved back', async () => {
  const { core, home, at, versionsOf, pointTo } = await setUp();
  fs.renameSync(at(''), join(home, 'Elsewhere'));
  await core.operations.undo(await pointTo(join(home, 'Elsewhere')));
  await core.library.refresh();
  await core.curation.followRenames(core.stacks.active().layers[0]!);
  fs.renameSync(join(home, 'Elsewhere'), at(''));
  expect(await versionsOf('memo')).toBe(2);
});

/** Puts a copy of `memo` beside it, and lets the app see both once their files count as settled. */
async function setUpCopy(name: string) {
  const made = await setUp({ 'second/SKILL.md': memo({ name, last: 'Edited' }) });
  const { core, path } = made;
  core.drafts.put(path('memo'), { file: 'notes.md', text: 'Unsaved', baseHash: null });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  async function look() {
    await core.library.refresh();
    await core.curation.caughtUp();
  }
  await look();
  return { ...made, look };
}

test('a folder that is copied, and deleted later, hands over to the copy', async () => {
  const { core, at, path, look } = await setUpCopy('memo');
  fs.rmSync(at('memo'), { recursive: true });
  await look();
  expect(core.drafts.list()).toEqual([path('second')]);
  await core.curation.saveFile(path('second'), { path: 'more.md', bytes: Buffer.from('More') });
  expect(await core.curation.versions(path('second'))).toHaveLength(3);
});

test('a skill that is away for a while loses nothing to one that stood beside it under another name', async () => {
  const { core, home, at, path, look, versionsOf } = await setUpCopy('twin');
  fs.renameSync(at('memo'), join(home, 'away'));
  await look();
  writeFiles(at('other'), { 'SKILL.md': '---\nname: other\ndescription: Else.\n---\n' });
  await look();
  fs.renameSync(join(home, 'away'), at('memo'));
  expect(await versionsOf('memo')).toBe(2);
  expect(core.drafts.list()).toEqual([path('memo')]);
});
