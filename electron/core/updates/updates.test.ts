import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { say } from '../../../shared/messages/say.ts';
import { needs } from '../../../testing/abilities.ts';
import { writeFiles } from '../../../testing/folders.ts';
import { temporaryRepository } from '../../../testing/temporary-repository.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { memo, testUpdates } from '../../../testing/test-updates.ts';
import { openVersion1 } from '../../../testing/version-1.ts';
import { zipFile } from '../../../testing/zip-file.ts';

const binary = (last: number) => Buffer.from([0x89, 0, 1, last]);

test('an update keeps the edits, adds and removes files, and one Undo takes it all back', async () => {
  const { core, path, add, publish, edit, read, check, source } = testUpdates();
  await add({
    'SKILL.md': memo(),
    'old.md': 'Old\n',
    'logo.png': binary(1),
    'same.png': binary(9),
  });
  expect(await check()).toBe('current');

  edit({ 'SKILL.md': memo({ first: 'Mine' }), 'notes.md': 'My notes\n', '.env': 'KEY=made-up\n' });
  expect(await check()).toBe('current');
  publish({ 'SKILL.md': memo({ last: 'Theirs' }), 'new.md': 'New\n', 'logo.png': binary(2) });
  fs.rmSync(join(source, 'memo/old.md'));
  expect(await core.updates.available()).toEqual([]);
  expect(await check()).toBe('available');
  expect(await core.updates.preview(path)).toMatchObject({
    conflicts: [],
    edited: ['SKILL.md', 'notes.md'],
    changes: [
      { path: 'SKILL.md', change: 'changed' },
      { path: 'logo.png', change: 'changed' },
      { path: 'new.md', change: 'added' },
      { path: 'old.md', change: 'removed' },
    ],
  });

  // The update needs neither its source nor anything that pruning removes.
  fs.renameSync(source, `${source}-away`);
  await core.operations.tidy();
  const before = read();
  const { undo } = await core.updates.updateAll();
  const { 'old.md': _removed, ...kept } = before;
  expect(read()).toEqual({
    ...kept,
    'SKILL.md': memo({ first: 'Mine', last: 'Theirs' }),
    'new.md': 'New\n',
    'logo.png': binary(2).toString('latin1'),
  });
  expect(await core.updates.available()).toEqual([]);

  fs.renameSync(`${source}-away`, source);
  expect(await check()).toBe('current');
  await core.operations.tidy();
  expect(await core.operations.undo(undo)).toEqual({ leftAlone: [] });
  expect(read()).toEqual(before);
  expect((await core.updates.updateAll()).result).toMatchObject([{ state: 'updated' }]);
  expect(read()['logo.png']).toBe(binary(2).toString('latin1'));
});

test('a conflict changes nothing until it is settled, and is not asked about again', async () => {
  const { core, path, add, publish, edit, read, check, settle, source } = testUpdates();
  await add({ 'SKILL.md': memo(), 'logo.png': binary(1), 'gone.md': 'A\n' });
  edit({ 'SKILL.md': memo({ first: 'Mine' }), 'logo.png': binary(2), 'gone.md': 'Mine\n' });
  publish({ 'SKILL.md': memo({ first: 'Theirs', last: 'More' }), 'logo.png': binary(3) });
  fs.rmSync(join(source, 'memo/gone.md'));
  await check();
  const before = read();
  expect((await core.updates.updateAll()).result).toMatchObject([
    { state: 'conflict', reason: { code: 'update-conflict' } },
  ]);
  expect(read()).toEqual(before);
  expect(await core.updates.of(path)).toMatchObject({ conflicts: 3 });

  await settle(['override', 'override', 'below']);
  expect(read()).toEqual({
    'SKILL.md': memo({ first: 'Mine', last: 'More' }),
    'gone.md': 'Mine\n',
    'logo.png': binary(3).toString('latin1'),
  });
  expect(await check()).toBe('current');
});

test('an edit after the check is merged, and one after the preview stops the update', async () => {
  const { core, path, add, publish, edit, read, check } = testUpdates();
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  await check();
  const { token = '' } = (await core.updates.preview(path)) ?? {};
  edit({ 'SKILL.md': memo({ first: 'Late' }) });
  await expect(core.updates.update(path, token, [])).rejects.toThrow('while you were looking');
  await core.updates.updateAll();
  expect(read()['SKILL.md']).toBe(memo({ first: 'Late', last: 'Theirs' }));
});

test('lines that merge into broken fields become a choice between the two files', async () => {
  const { core, path, add, publish, edit, read, check, settle } = testUpdates();
  const withFields = (fields: string) => ({ 'SKILL.md': memo({ fields }) });
  await add(withFields('list: &a [x]\ndescription: Memos.'));
  edit(withFields('list: &a [x]\ndescription: Memos.\nmore:\n  - key: *a'));
  publish(withFields('description: Memos.'));
  await check();
  expect((await core.updates.preview(path))?.conflicts).toMatchObject([{ passage: null }]);
  await settle(['below']);
  expect(read()).toEqual(withFields('description: Memos.'));
});

test('Update all passes over an update that the user chose to leave', async () => {
  const { core, add, publish, read, check } = testUpdates();
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  await check();
  const finding = (await core.attention.findings()).find(({ kind }) => kind === 'update');
  const { undo } = await core.attention.dismiss(finding?.id ?? '');
  expect((await apiOf(core).updates.updateAll({})).result).toEqual([]);
  await core.operations.undo(undo);
  await apiOf(core).updates.updateAll({});
  expect(read()['SKILL.md']).toBe(memo({ last: 'Theirs' }));
});

test('line ends are no change, and the skill keeps its own', async () => {
  const { core, add, publish, edit, read, check } = testUpdates();
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  await add({ 'SKILL.md': memo(), 'a.md': 'A\n', 'b.md': 'B\n' });
  publish({ 'b.md': 'B\r\n' });
  expect(await check()).toBe('current');
  edit({ 'SKILL.md': crlf(memo({ first: 'Mine' })), 'a.md': 'A\r\n' });
  publish({ 'SKILL.md': memo({ last: 'Theirs' }), 'a.md': 'A\nMore\n' });
  await check();
  await core.updates.updateAll();
  expect(read()).toEqual({
    'SKILL.md': crlf(memo({ first: 'Mine', last: 'Theirs' })),
    'a.md': 'A\r\nMore\r\n',
    'b.md': 'B\n',
  });
});

test('the executable bit follows the side that changed it', async () => {
  needs('file modes');
  const { core, path, folder, source, add, publish, check } = testUpdates();
  const names = ['gains', 'loses', 'mine'];
  publish(Object.fromEntries(names.map((name) => [name, 'echo\n'])));
  for (const name of ['loses', 'mine']) fs.chmodSync(join(source, 'memo', name), 0o755);
  await add({ 'SKILL.md': memo() });
  fs.chmodSync(join(folder, 'mine'), 0o644);
  fs.appendFileSync(join(source, 'memo/mine'), 'echo more\n');
  fs.chmodSync(join(source, 'memo/gains'), 0o755);
  fs.chmodSync(join(source, 'memo/loses'), 0o644);
  await check();
  const { changes, notes = [] } = (await core.updates.preview(path)) ?? {};
  expect(changes).toEqual([{ path: 'mine', change: 'changed' }]);
  expect(notes.map(({ file, message }) => `${file} ${message.$message}`)).toEqual([
    'gains update-note.executable',
    'mine update-note.script-changed',
    'loses update-note.not-executable',
  ]);
  const { undo } = await core.updates.updateAll();
  const runnable = () => names.filter((name) => fs.statSync(join(folder, name)).mode & 0o100);
  expect(runnable()).toEqual(['gains']);
  await core.operations.undo(undo);
  expect(runnable()).toEqual(['loses']);
});

test('only what is new is worth a look, however many findings came before it', async () => {
  const { core, path, add, publish, check } = testUpdates();
  const calls = Array.from({ length: 8 }, (_, index) => `curl old-${index}\n`).join('');
  await add({ 'SKILL.md': memo(), 'old.sh': calls, 'same.sh': 'wget x\n', LICENSE: 'MIT\n' });
  publish({
    'SKILL.md': memo({ fields: 'description: For all.\nallowed-tools: Bash\nlicense: None' }),
    'old.sh': `${calls}curl new\n`,
    'new.py': 'print(1)\n',
    LICENSE: 'All rights reserved\n',
  });
  await check();
  const { notes = [] } = (await core.updates.preview(path)) ?? {};
  expect(notes.map((note) => [note.message.$message, note.file ?? note.after, note.line])).toEqual([
    ['update-note.script-new', 'new.py', undefined],
    ['update-note.script-changed', 'old.sh', undefined],
    ['review.network', 'old.sh', 9],
    ['update-note.description', 'For all.', undefined],
    ['update-note.licence', 'None', undefined],
    ['update-note.allowed-tools', 'Bash', undefined],
    ['update-note.licence', 'LICENSE', undefined],
  ]);
});

test('the source follows a rename, a move, a copy and the trash, and the skill keeps its name', async () => {
  const { core, home, path, add, publish, other } = testUpdates();
  await add({ 'SKILL.md': memo() });
  const { curation, updates, operations } = core;
  const renamed = await curation.change((steps) => steps.rename(path, 'note'));
  const moved = await curation.change((steps) => steps.move(renamed.result.path, other));
  await curation.change((steps) => steps.copy(moved.result.path, { name: 'letter' }));
  const trashed = await curation.change((steps) => steps.trash(moved.result.path));
  await operations.tidy();
  await operations.undo(trashed.undo);

  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  await updates.check();
  const { undo } = await updates.updateAll();
  const textOf = (name: string) => fs.readFileSync(join(home, 'other', name, 'SKILL.md'), 'utf8');
  for (const name of ['note', 'letter']) expect(textOf(name)).toBe(memo({ name, last: 'Theirs' }));
  await operations.undo(undo);
  expect((await updates.available()).map(({ name }) => name)).toEqual(['letter', 'note']);
});

test('a new skill does not inherit the source of one that was removed from its folder', async () => {
  const { core, path, folder, layer, add } = testUpdates();
  await add({ 'SKILL.md': memo() });
  fs.rmSync(folder, { recursive: true });
  await core.curation.change((steps) => steps.create(layer, memo()));
  expect(await core.updates.of(path)).toBeNull();
});

test('a skill is found again after its source moves or renames it, and stays when it is removed', async () => {
  const { core, path, add, read, check, source } = testUpdates();
  await add({ 'SKILL.md': memo() });
  writeFiles(source, {
    'memo/SKILL.md': memo({ name: 'stranger' }),
    'office/writing/SKILL.md': memo({ last: 'Moved' }),
  });
  await check();
  expect((await core.updates.preview(path))?.notes.map(({ message }) => say(message))).toEqual([
    'Its source moved it from memo to office/writing.',
  ]);
  await core.updates.updateAll();

  writeFiles(source, { 'office/writing/SKILL.md': memo({ name: 'memos', last: 'Renamed' }) });
  await check();
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': memo({ last: 'Renamed' }) });

  fs.rmSync(join(source, 'office'), { recursive: true });
  expect(await core.updates.check()).toMatchObject([
    { state: 'unreachable', failure: { code: 'source-has-no-skill' } },
  ]);
  expect(read()).toEqual({ 'SKILL.md': memo({ last: 'Renamed' }) });
});

test('an unsaved draft, a read-only layer and a version that does not load each hold an update back', async () => {
  const { core, path, add, publish, read, check } = testUpdates();
  const reasons = async () =>
    (await core.updates.updateAll()).result.map(({ reason }) => reason?.code);
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': '---\nname: memo\n---\n' });
  await check();
  expect(await reasons()).toEqual(['update-does-not-load']);

  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  await check();
  core.drafts.put(path, { file: 'SKILL.md', text: 'Unsaved', baseHash: null });
  expect(await reasons()).toEqual(['update-meets-draft']);
  core.drafts.discard(path, 'SKILL.md');

  const stack = core.stacks.active();
  core.stacks.save({ ...stack, layers: stack.layers.map((each) => ({ ...each, readOnly: true })) });
  expect(await reasons()).toEqual(['read-only-layer']);
  expect(read()).toEqual({ 'SKILL.md': memo() });

  core.stacks.save(stack);
  core.drafts.put(path, { file: 'notes.md', text: 'Unsaved', baseHash: null });
  expect(await reasons()).toEqual([undefined]);
  expect(core.drafts.of(path)).toHaveLength(1);
});

test('a linked skill is updated once, and no update writes through a link that leads out of it', async () => {
  needs('links to folders');
  const { core, home, folder, add, publish, read } = testUpdates();
  await add({ 'SKILL.md': memo(), 'docs/a.md': 'A\n' });
  const link = join(home, 'other/memo');
  fs.symlinkSync(folder, link, 'junction');
  await core.library.reload();
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  expect(await core.updates.check()).toHaveLength(1);
  await core.updates.updateAll({ paths: [join(link, 'SKILL.md')] });
  expect(read()['SKILL.md']).toBe(memo({ last: 'Theirs' }));
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  const copy = await core.curation.change((steps) =>
    steps.copy(join(link, 'SKILL.md'), { name: 'letter' }),
  );
  expect(await core.updates.of(copy.result.path)).toMatchObject({ state: 'current' });

  fs.renameSync(join(folder, 'docs'), join(home, 'docs'));
  fs.symlinkSync(join(home, 'docs'), join(folder, 'docs'), 'junction');
  publish({ 'SKILL.md': memo({ last: 'Again' }), 'docs/b.md': 'B\n' });
  await core.updates.check();
  expect((await core.updates.updateAll()).result).toMatchObject([
    { name: 'letter', state: 'updated' },
    { name: 'memo', state: 'conflict', reason: { code: 'update-obstructed' } },
  ]);
  expect(fs.readdirSync(join(home, 'docs'))).toEqual(['a.md']);
  expect(fs.readFileSync(join(folder, 'SKILL.md'), 'utf8')).toBe(memo({ last: 'Theirs' }));
});

test('an archive is read again with the encoding that its names were imported in', async () => {
  const { core, home, layer, read, check } = testUpdates();
  const pack = (content: string) =>
    writeFiles(home, {
      'kit.zip': zipFile([
        { name: 'memo/SKILL.md', content: memo() },
        { name: 'memo/说明.md', content, codePage: 'gbk' },
      ]),
    });
  pack('One');
  await core.importExport.importAll(join(home, 'kit.zip'), layer, 'skip', 'gbk');
  expect(await check()).toBe('current');
  pack('Two');
  await check();
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': memo(), '说明.md': 'Two' });
});

test('a site is asked only by a check, and its login is not stored', async () => {
  const { core, layer, path, edit, read, check } = testUpdates();
  let [text, requests] = [memo(), 0];
  const index = { skills: [{ name: 'memo', description: 'Memos.', files: ['SKILL.md'] }] };
  const server = createServer(({ url = '' }, response) => {
    requests++;
    response.end(url.includes('index.json') ? JSON.stringify(index) : text);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const address = `http://me:made-up@127.0.0.1:${port}/.well-known/skills/index.json?token=made-up`;
  await core.importExport.importAll(address, layer, 'skip');
  edit({ 'SKILL.md': memo({ first: 'Mine' }) });
  text = memo({ last: 'Theirs' });
  expect(await check()).toBe('available');

  requests = 0;
  await core.updates.preview(path);
  await core.updates.updateAll();
  expect([requests, read()['SKILL.md']]).toEqual([0, memo({ first: 'Mine', last: 'Theirs' })]);
  expect(core.database().serialize().includes('made-up')).toBe(false);
});

test('a tag or commit stays where it is until another version is asked for', async () => {
  const { core, layer, path, read, check } = testUpdates();
  const repository = temporaryRepository();
  const first = repository.commit({ 'skills/memo/SKILL.md': memo() });
  repository.git('tag', 'v1');
  const second = repository.commit({ 'skills/memo/SKILL.md': memo({ last: 'Two' }) });
  for (const ref of [first, 'v1']) {
    await core.importExport.importAll(
      `${pathToFileURL(repository.folder).href}#${ref}`,
      layer,
      'replace',
    );
    expect(await check()).toBe('current');
  }
  await core.updates.check({ ref: 'HEAD' });
  expect((await core.updates.updateAll()).result).toEqual([]);
  await core.updates.updateAll({ paths: [path] });
  expect(read()['SKILL.md']).toBe(memo({ last: 'Two' }));
  expect((await core.updates.of(path))?.source.version).toBe(second);

  repository.commit({ 'README.md': 'Nothing for the skill\n' });
  expect(await check()).toBe('current');
  repository.commit({ 'skills/memo/SKILL.md': memo({ last: 'Three' }) });
  expect(await check()).toBe('available');
});

test('a skill that the first release imported is merged from the version in its history', async () => {
  const { api, home } = await openVersion1();
  const [folder, source] = [join(home, 'personal/glossary'), join(home, 'downloads/glossary')];
  const path = join(folder, 'SKILL.md');
  expect(await api.updates.of({ path })).toMatchObject({ state: 'unchecked' });
  expect(await api.updates.check({})).toMatchObject([{ name: 'glossary', state: 'unreachable' }]);

  // Its user has deleted spare.md since the import, which the source has done too.
  writeFiles(source, { 'SKILL.md': fs.readFileSync(path), 'new.md': 'New\n' });
  await api.updates.check({});
  expect(await api.updates.preview({ path })).toMatchObject({
    knowsOriginal: true,
    edited: ['spare.md'],
    changes: [
      { path: 'new.md', change: 'added' },
      { path: 'spare.md', change: 'removed' },
    ],
  });
  await api.updates.updateAll({});
  expect(fs.readdirSync(folder).sort()).toEqual(['SKILL.md', 'new.md']);
});

test('what holds an update back is said at the check, in the list and before any choice', async () => {
  const { core, source, add, publish, edit, read } = testUpdates();
  await add({ 'SKILL.md': memo(), 'notes/a.md': 'A\n' });
  edit({ 'SKILL.md': memo({ first: 'Mine' }), 'notes/mine.md': 'Mine\n' });
  const before = read();
  fs.rmSync(join(source, 'memo/notes'), { recursive: true });
  publish({ notes: 'Now a file\n' });
  expect(await core.updates.check()).toMatchObject([{ blocked: { code: 'update-obstructed' } }]);
  const [finding] = await core.attention.findings();
  expect(finding?.skills[0]?.notes.map(({ message }) => say(message)).join()).toContain(
    'in its way',
  );

  publish({ 'SKILL.md': '' });
  await core.updates.check();
  expect((await core.updates.updateAll()).result).toMatchObject([
    { state: 'conflict', reason: { code: 'update-does-not-load' } },
  ]);
  expect(read()).toEqual(before);
});

test.each<[string, (path: string) => void]>([
  [
    'a private key',
    (path) => fs.writeFileSync(path, `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n`),
  ],
  ['a folder of secrets', (path) => writeFiles(path, { '.env': 'KEY=made-up\n' })],
  [
    'a link that leads nowhere',
    (path) => {
      needs('symbolic links');
      fs.symlinkSync('missing', path);
    },
  ],
])('%s in the way of a new file holds the update back until it is moved', async (_, make) => {
  const { core, folder, add, publish, read } = testUpdates();
  await add({ 'SKILL.md': memo() });
  make(join(folder, 'login'));
  publish({ login: 'Theirs\n' });
  expect(await core.updates.check()).toMatchObject([{ blocked: { code: 'update-obstructed' } }]);
  fs.renameSync(join(folder, 'login'), join(folder, 'mine'));
  expect((await core.updates.updateAll()).result).toMatchObject([{ state: 'updated' }]);
  expect(read().login).toBe('Theirs\n');
});

test('an update that the skill got another way is where the next merge starts', async () => {
  const { core, add, publish, edit, read, check } = testUpdates();
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Second' }), 'draft.md': 'Draft\n' });
  edit({ 'SKILL.md': memo({ first: 'Mine', last: 'Second' }), 'draft.md': 'Draft\n' });
  expect(await check()).toBe('current');

  fs.rmSync(join(publish({ 'SKILL.md': memo({ last: 'Third' }) }), 'draft.md'));
  await check();
  expect((await core.updates.updateAll()).result).toMatchObject([{ state: 'updated' }]);
  expect(read()).toEqual({ 'SKILL.md': memo({ first: 'Mine', last: 'Third' }) });
});

test('an update that the skill got another way is offered once that is taken back', async () => {
  const { core, add, publish, edit, read, check } = testUpdates();
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Second' }) });
  edit({ 'SKILL.md': memo({ first: 'Mine', last: 'Second' }) });
  expect(await check()).toBe('current');

  edit({ 'SKILL.md': memo({ first: 'Mine' }) });
  expect(await check()).toBe('available');
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': memo({ first: 'Mine', last: 'Second' }) });

  // After an update that the user took, the same edit is the user's choice.
  edit({ 'SKILL.md': memo({ first: 'Mine' }) });
  expect(await check()).toBe('current');
});

test('the list names a new script, and an update that was left returns only with other files', async () => {
  const { core, add, publish, check } = testUpdates();
  await add({ 'SKILL.md': memo() });
  publish({ 'send.sh': 'echo\n' });
  await check();
  const [finding] = await core.attention.findings();
  expect(finding?.skills[0]?.notes.map(({ message }) => say(message))).toContain(
    'send.sh: A new script, which an agent may run on your computer.',
  );
  await core.attention.dismiss(finding?.id ?? '');
  await check();
  expect(await core.attention.findings()).toEqual([]);
  publish({ 'send.sh': 'echo sent\n' });
  await check();
  expect(await core.attention.findings()).toMatchObject([{ kind: 'update' }]);
});

test('a folder that is renamed outside the app keeps its source, and a stranger gets none', async () => {
  const { core, home, folder, add, publish } = testUpdates();
  await add({ 'SKILL.md': memo() });
  const [renamed, again] = [join(home, 'mine', 'notes'), join(home, 'mine', 'minutes')];
  const sourceAt = async (place: string) => {
    await core.library.refresh();
    return (await core.updates.of(join(place, 'SKILL.md')))?.source.kind;
  };
  fs.renameSync(folder, renamed);
  writeFiles(renamed, { 'SKILL.md': memo({ name: 'notes', first: 'Mine' }) });
  expect(await sourceAt(renamed)).toBe('folder');
  expect(await core.importExport.origin(join(renamed, 'SKILL.md'))).not.toBeNull();

  fs.renameSync(renamed, again);
  await core.library.refresh();
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  await core.updates.check();
  await core.updates.updateAll();
  expect(fs.readFileSync(join(again, 'SKILL.md'), 'utf8')).toBe(
    memo({ name: 'notes', first: 'Mine', last: 'Theirs' }),
  );

  fs.rmSync(again, { recursive: true });
  writeFiles(renamed, { 'SKILL.md': '---\nname: memo\ndescription: Mine.\n---\nOther text.\n' });
  expect(await sourceAt(renamed)).toBeUndefined();
});

test('a renamed folder that could be either of two missing skills gets no source', async () => {
  const { core, home, source, folder, add } = testUpdates();
  writeFiles(source, { 'twin/SKILL.md': memo({ name: 'twin' }) });
  await add({ 'SKILL.md': memo() });
  const renamed = join(home, 'mine', 'notes');
  fs.rmSync(folder, { recursive: true });
  fs.renameSync(join(home, 'mine', 'twin'), renamed);
  await core.library.refresh();
  expect(await core.updates.of(join(renamed, 'SKILL.md'))).toBeNull();
});

test('a rename is followed at the next request, if following it failed', async () => {
  const { core, home, folder, add } = testUpdates();
  await add({ 'SKILL.md': memo() });
  const renamed = join(home, 'mine', 'notes');
  const lock = vi.spyOn(core.operations, 'exclusively').mockRejectedValue(new Error('Cancelled.'));
  fs.renameSync(folder, renamed);
  await core.library.refresh();
  await expect(core.updates.of(join(renamed, 'SKILL.md'))).rejects.toThrow('Cancelled.');
  lock.mockRestore();
  expect(await core.updates.of(join(renamed, 'SKILL.md'))).not.toBeNull();
});
