import { randomBytes } from 'node:crypto';
import fs, {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newLayer } from '../../../shared/stack/stack.ts';
import { needs } from '../../../testing/abilities.ts';
import { aroundWrites } from '../../../testing/around-writes.ts';
import { folderState } from '../../../testing/folder-state.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { startProcess } from '../../../testing/start-process.ts';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { testCore } from '../../../testing/test-core.ts';
import { testPlayground } from '../../../testing/test-playground.ts';
import { openVersion1 } from '../../../testing/version-1.ts';
import { zipFile, type ZipEntry } from '../../../testing/zip-file.ts';
import type { Core } from '../create-core.ts';
import { createKeychain } from '../storage/index.ts';
import { walk } from './entries.ts';
import { relocateJson } from './relocate.ts';

const MEMO = { Base: { 'memo/SKILL.md': skillText('memo') } };
const tagsOf = (core: Core) => core.curation.tags.list().map(({ tag }) => tag);
const pathOf = async (core: Core, name: string) =>
  (await core.library.view()).find(name)!.winner!.path;

async function contentsOf(path: string) {
  const entries = await new ZipReader(
    new Uint8ArrayReader(new Uint8Array(readFileSync(path))),
  ).getEntries();
  const files: Record<string, Buffer> = {};
  for (const entry of entries)
    if (!entry.directory)
      files[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  return files;
}

function manifestOf(dataFolder: string, format = 1) {
  const madeAt = new Date().toISOString();
  const manifest = {
    format,
    appVersion: '0.1.0',
    madeAt,
    dataFolders: [dataFolder],
    separator: sep,
  };
  return { name: 'skillstack-backup.json', content: JSON.stringify(manifest) };
}

/** A backup with the tag `then`, of a data folder that now has the tag `now` too, and another file in its trash. */
async function changedSinceBackup() {
  const made = testCore(MEMO);
  const { core, home } = made;
  core.curation.tags.change(['memo'], { add: ['then'] });
  writeFiles(core.dataFolder, { 'trash/a/then.md': 'then' });
  const { path } = await core.data.backUp(home);
  core.curation.tags.change(['memo'], { add: ['now'] });
  core.stacks.save({ ...core.stacks.active(), name: 'Now' });
  writeFiles(core.dataFolder, { 'trash/b/now.md': 'now' });
  return { ...made, path };
}

const stateOf = (core: Core) => ({
  isRenamed: core.stacks.active().name === 'Now',
  tags: tagsOf(core),
  trash: Object.values(folderState(join(core.dataFolder, 'trash'))),
});
const THEN = { isRenamed: false, tags: ['then'], trash: ['then'] };
const NOW = { isRenamed: true, tags: ['now', 'then'], trash: ['then', 'now'] };

test('a backup works in another data folder, with its layers, history, drafts, trash and chats', async () => {
  const { core, home, say } = await testPlayground();
  const api = apiOf(core);
  writeFiles(core.dataFolder, {
    '我的/poem/SKILL.md': skillText('poem'),
    '我的/old/SKILL.md': skillText('old'),
  });
  const inApp = newLayer('In the app', { kind: 'database', id: 'kept' });
  const own = newLayer('Own', { kind: 'folder', path: join(core.dataFolder, '我的') });
  core.stacks.save({
    ...core.stacks.active(),
    layers: [...core.stacks.active().layers, inApp, own],
  });
  await api.authoring.create({ layer: inApp, text: skillText('note') });
  const poem = await pathOf(core, 'poem');
  await core.curation.saveFile(poem, { path: 'a.md', bytes: Buffer.from('a') });
  core.drafts.put(poem, { file: 'a.md', text: core.dataFolder, baseHash: null });
  await api.authoring.delete({ paths: [await pathOf(core, 'old')] });
  const { chat } = await say('Hello', ['Hi'], { files: [new File(['attached'], 'in.txt')] });
  const { path } = await core.data.backUp(home);
  const original = folderState(join(core.dataFolder, '我的'));

  const other = testCore().core;
  await other.data.restore(path);
  const moved = await pathOf(other, 'poem');
  expect(moved).toBe(join(other.dataFolder, '我的', 'poem', 'SKILL.md'));
  expect(await other.curation.versions(moved)).toHaveLength(2);
  expect(other.drafts.of(moved)).toMatchObject([{ text: core.dataFolder }]);
  expect(await pathOf(other, 'note')).toBeDefined();
  expect(
    JSON.stringify(other.playground.read(chat).turns.map((turn) => ({ ...turn, events: [] }))),
  ).not.toContain(JSON.stringify(core.dataFolder).slice(1, -1));
  expect(readFileSync(join(other.dataFolder, 'chats', chat, 'attached', 'in.txt'), 'utf8')).toBe(
    'attached',
  );
  const [trashed] = await other.curation.listTrash();
  await apiOf(other).authoring.putBack({ id: trashed!.id });
  expect(existsSync(join(other.dataFolder, '我的', 'old', 'SKILL.md'))).toBe(true);
  expect(folderState(join(core.dataFolder, '我的'))).toEqual(original);
});

test('a backup holds no key and nothing that can be rebuilt, and replaces no file', async () => {
  const { core, home } = testCore(MEMO);
  await createKeychain(core).set('model', 'sk-made-up-key-0123');
  await core.library.view();
  const precious = [
    'packs.json',
    'mcp-workspace/a',
    'replaced-files/a/b',
    'chats/a/b',
    'trash/a/.env',
    'unlisted/a',
    'work-in-progress/a',
  ];
  const rest = ['git/a/b', 'imports/a', 'desktop/a', 'skillstack.log', 'before-restore/a/b'];
  writeFiles(
    core.dataFolder,
    Object.fromEntries([...precious, ...rest].map((name) => [name, '{}'])),
  );
  const [first, second] = [await core.data.backUp(home), await core.data.backUp(home)];
  expect(second.path).toBe(first.path.replace('.zip', '-2.zip'));
  const files = await contentsOf(first.path);
  expect(
    Object.keys(files)
      .filter((name) => !name.startsWith('data/examples/'))
      .sort(),
  ).toEqual(
    [
      ...[...precious, 'data.db', 'settings.json'].map((name) => `data/${name}`),
      'skillstack-backup.json',
    ].sort(),
  );
  expect(Object.values(files).some((bytes) => bytes.includes('sk-made-up'))).toBe(false);
  await expect(core.data.backUp(join(core.dataFolder, 'trash'))).rejects.toThrow(
    'inside the data folder',
  );
  await expect(core.data.backUp(join(home, 'unplugged'))).rejects.toThrow('no folder');
});

test('a layer in a folder that is otherwise left out is backed up, and only it is exchanged', async () => {
  const { core, home } = testCore();
  const folders = ['git/team/skills', 'imports', 'desktop/mine'];
  const write = (text: string) =>
    writeFiles(core.dataFolder, {
      ...Object.fromEntries(folders.map((folder) => [`${folder}/memo/SKILL.md`, text])),
      'desktop/window.json': text,
    });
  const read = () =>
    [...folders.map((folder) => `${folder}/memo/SKILL.md`), 'desktop/window.json'].map((file) =>
      readFileSync(join(core.dataFolder, file), 'utf8'),
    );
  write('then');
  const layers = folders.map((folder) =>
    newLayer(folder, { kind: 'folder', path: join(core.dataFolder, folder) }),
  );
  core.stacks.save({ ...core.stacks.active(), layers });
  const { path } = await core.data.backUp(home);
  write('now');
  await core.data.restore(path);
  expect(read()).toEqual(['then', 'then', 'then', 'now']);
  await core.data.goBack(core.data.earlier()[0]!.id);
  expect(read()).toEqual(['now', 'now', 'now', 'now']);
});

test('a restore changes nothing behind a linked git folder, and going back brings the link', async () => {
  needs('symbolic links');
  const { core, home } = testCore(MEMO);
  const disk = temporaryFolder({ 'team/memo/SKILL.md': 'then', 'other/notes.md': 'mine' });
  const { path: withoutLayer } = await core.data.backUp(home);
  const link = join(core.dataFolder, 'git');
  symlinkSync(disk, link);
  const layers = [newLayer('Team', { kind: 'folder', path: join(link, 'team') })];
  core.stacks.save({ ...core.stacks.active(), layers });
  const { path } = await core.data.backUp(home);
  writeFiles(disk, { 'team/memo/SKILL.md': 'now' });
  const before = folderState(disk);

  await core.data.restore(withoutLayer);
  expect([readlinkSync(link), folderState(disk)]).toEqual([disk, before]);

  await core.data.restore(path);
  expect(readFileSync(join(link, 'team/memo/SKILL.md'), 'utf8')).toBe('then');
  expect(folderState(disk)).toEqual(before);

  await core.data.goBack(core.data.earlier()[0]!.id);
  expect([readlinkSync(link), folderState(disk)]).toEqual([disk, before]);
  await core.data.eraseEarlier(core.data.earlier()[0]!.id);
  await core.data.restore(path);
  await core.data.eraseEarlier(core.data.earlier()[0]!.id);
  expect(folderState(disk)).toEqual(before);
});

test('a folder whose name differs from one of the app’s only in case is restored', async () => {
  const { core, home } = testCore(MEMO);
  writeFiles(core.dataFolder, { 'Chats/a.md': 'mine' });
  const other = testCore().core;
  await other.data.restore((await core.data.backUp(home)).path);
  expect(readFileSync(join(other.dataFolder, 'Chats', 'a.md'), 'utf8')).toBe('mine');
});

test('a backup follows no stray link, and is not saved behind one that it follows', async () => {
  needs('symbolic links');
  const { core, home } = testCore(MEMO);
  const disk = temporaryFolder({ 'a/in.txt': 'attached' });
  symlinkSync(disk, join(core.dataFolder, 'chats'));
  symlinkSync(join(home, 'Base'), join(core.dataFolder, 'shortcut'));
  await expect(core.data.backUp(disk)).rejects.toThrow('inside the data folder');
  const names = Object.keys(await contentsOf((await core.data.backUp(home)).path));
  expect(names.filter((name) => /chats|shortcut/.test(name))).toEqual(['data/chats/a/in.txt']);
});

test('a large file that does not compress is stored as it is, and still checked', async () => {
  const { core, home } = testCore(MEMO);
  const [picture, text] = [randomBytes(300_000), Buffer.alloc(300_000, 'words ')];
  writeFiles(core.dataFolder, { 'chats/a/picture': picture, 'chats/a/text': text });
  const { path } = await core.data.backUp(home);
  const whole = readFileSync(path);
  expect([whole.includes(picture), whole.includes(text)]).toEqual([true, false]);
  await core.data.restore(path);
  expect(readFileSync(join(core.dataFolder, 'chats/a/picture')).equals(picture)).toBe(true);
  whole[whole.indexOf(picture) + 500]! ^= 0xff;
  writeFileSync(path, whole);
  await expect(core.data.restore(path)).rejects.toThrow('damaged');
});

test('going back keeps what is known of the keys that were entered since', async () => {
  const { core, path } = await changedSinceBackup();
  await core.data.restore(path);
  const stored = () => JSON.parse(readFileSync(core.settings.path, 'utf8'));
  const since = {
    keychain: { accounts: ['since'] },
    modelKeys: { fingerprints: [{ length: 20, digest: 'made-up' }] },
  };
  writeFileSync(core.settings.path, JSON.stringify({ ...stored(), ...since }));
  await core.data.goBack(core.data.earlier()[0]!.id);
  expect(stateOf(core)).toEqual(NOW);
  expect(stored()).toMatchObject(since);
});

test('settings that are a relative link come back as that link', async () => {
  needs('symbolic links');
  const { core, path } = await changedSinceBackup();
  fs.renameSync(core.settings.path, join(core.dataFolder, 'mine.json'));
  symlinkSync('mine.json', core.settings.path);
  await core.data.restore(path);
  await core.data.goBack(core.data.earlier()[0]!.id);
  expect(readlinkSync(core.settings.path)).toBe('mine.json');
  expect(stateOf(core)).toEqual(NOW);
});

test('links and file modes come back as they were', async () => {
  needs('symbolic links');
  needs('file modes');
  const { core, home } = testCore(MEMO);
  writeFiles(core.dataFolder, { 'trash/a/run.sh': '', 'trash/a/back\\slash': 'b' });
  fs.chmodSync(join(core.dataFolder, 'trash/a/run.sh'), 0o755);
  symlinkSync(join(home, 'Base'), join(core.dataFolder, 'trash/a/outside'));
  symlinkSync(join(core.dataFolder, 'examples'), join(core.dataFolder, 'trash/a/inside'));
  const { path } = await core.data.backUp(home);
  expect(statSync(path).mode & 0o077).toBe(0);
  const other = testCore().core;
  await other.data.restore(path);
  const at = (name: string) => join(other.dataFolder, 'trash/a', name);
  expect(readlinkSync(at('outside'))).toBe(join(home, 'Base'));
  expect(readlinkSync(at('inside'))).toBe(join(other.dataFolder, 'examples'));
  expect(statSync(at('run.sh')).mode & 0o100).toBe(0o100);
  expect(readFileSync(at('back\\slash'), 'utf8')).toBe('b');
});

test('a restore can be taken back, and so can that', async () => {
  const { core, path } = await changedSinceBackup();
  await core.data.restore(path);
  expect(stateOf(core)).toEqual(THEN);
  const { id } = core.data.earlier()[0]!;
  await core.data.goBack(id);
  expect(stateOf(core)).toEqual(NOW);
  await expect(core.data.goBack(id)).rejects.toThrow('no longer there');
  await core.data.goBack(core.data.earlier()[0]!.id);
  expect(stateOf(core)).toEqual(THEN);
  await core.data.eraseEarlier(core.data.earlier()[0]!.id);
  expect(readdirSync(join(core.dataFolder, 'before-restore'))).toEqual([]);
});

test('nothing in a backup acts on the files of today', async () => {
  const { core, home } = testCore(MEMO);
  const memo = await pathOf(core, 'memo');
  const { undo } = await core.curation.saveFile(memo, { path: 'a.md', bytes: Buffer.from('a') });
  const step = JSON.stringify({ type: 'scratch', at: join(home, 'Base', 'memo') });
  core
    .database()
    .prepare('INSERT INTO journal (change, part, step) VALUES (?, 0, ?)')
    .run(undo, step);
  const stored = () => JSON.parse(readFileSync(core.settings.path, 'utf8'));
  const destinations = {
    saved: [{ id: 'a', folder: join(home, 'tool'), tools: [], stack: 'default', keepInStep: 'on' }],
  };
  writeFileSync(
    core.settings.path,
    JSON.stringify({ ...stored(), destinations, keychain: { accounts: ['then'] } }),
  );
  const { path } = await core.data.backUp(home);
  writeFileSync(
    core.settings.path,
    JSON.stringify({ ...stored(), keychain: { accounts: ['now'] } }),
  );

  await core.data.restore(path);
  await expect(core.operations.undo(undo)).rejects.toMatchObject({ code: 'cannot-undo' });
  expect(core.database().prepare('SELECT * FROM journal').all()).toEqual([]);
  expect(stored()).toMatchObject({
    destinations: { saved: [{ keepInStep: 'off' }] },
    keychain: { accounts: ['now'] },
  });
  expect(existsSync(join(home, 'Base', 'memo', 'a.md'))).toBe(true);
});

test('a file that cannot be restored says why, and changes nothing', async () => {
  const { core, home, path } = await changedSinceBackup();
  const whole = readFileSync(path);
  const records = (await contentsOf(path))['data/data.db']!;
  function recordsAfter(sql: string) {
    const file = join(temporaryFolder({ 'data.db': records }), 'data.db');
    new Database(file).exec(sql).close();
    return { name: 'data/data.db', content: readFileSync(file) };
  }
  const withEntries = (...entries: ZipEntry[]) =>
    zipFile([manifestOf(core.dataFolder), ...entries]);
  const sound = { name: 'data/data.db', content: records };
  const flipped = Buffer.from(whole);
  flipped[whole.indexOf('data/data.db') + 500]! ^= 0xff;
  const link = { name: 'data/trash/link', content: home, mode: 0o120777 };
  const cases: [Uint8Array | string, string][] = [
    ['', 'not a Skillstack backup'],
    [zipFile({ 'memo/SKILL.md': 'a' }), 'not a Skillstack backup'],
    [whole.subarray(0, whole.length / 2), 'damaged'],
    [flipped, 'damaged'],
    [withEntries(), 'damaged'],
    [withEntries({ ...sound, content: randomBytes(9000) }), 'damaged'],
    [withEntries(sound, { name: 'data/settings.json', content: '{' }), 'damaged'],
    [zipFile([manifestOf(home, 2)]), 'newer version'],
    [withEntries(recordsAfter('PRAGMA user_version = 99')), 'newer version'],
    [withEntries(sound, { name: 'data/settings.json', content: '{"version":9}' }), 'newer version'],
    [withEntries(sound, { name: 'data/../../escaped' }), 'no backup may write'],
    [withEntries(sound, { name: 'data/restore-in-progress' }), 'no backup may write'],
    [withEntries({ ...link, name: 'data/data.db' }), 'no backup may write'],
    [
      withEntries(recordsAfter("INSERT INTO chats VALUES ('../..', '', '', 0, 0)")),
      'no backup may write',
    ],
    [withEntries(sound, link, { name: 'data/trash/link/escaped' }), 'cannot use'],
  ];
  for (const [index, [bytes, cause]] of cases.entries()) {
    writeFileSync(join(home, 'given.zip'), bytes);
    await expect(core.data.restore(join(home, 'given.zip')), `case ${index}`).rejects.toThrow(
      cause,
    );
  }
  expect(stateOf(core)).toEqual(NOW);
  expect(core.data.earlier()).toEqual([]);
  expect(existsSync(join(home, 'escaped'))).toBe(false);
});

test('the records of the first release are migrated', async () => {
  const { home, chats } = await openVersion1();
  const old = join(home, 'skillstack-data');
  const entries = ['data.db', 'settings.json'].map((name) => ({
    name: `data/${name}`,
    content: readFileSync(join(old, name)),
  }));
  writeFileSync(join(home, 'first.zip'), zipFile([manifestOf(old), ...entries]));
  const { core } = testCore();
  await core.data.restore(join(home, 'first.zip'));
  expect(core.playground.read(chats.memo).turns).not.toEqual([]);
  expect(core.settings.problem()).toBeNull();
});

test('a backup takes the place of a damaged data.db, which is kept', async () => {
  const { path } = await changedSinceBackup();
  const { core } = testCore();
  writeFiles(core.dataFolder, { 'data.db': 'not a database'.repeat(100), 'settings.json': '{' });
  await core.data.restore(path);
  expect(stateOf(core)).toEqual(THEN);
  const kept = folderState(join(core.dataFolder, 'before-restore', core.data.earlier()[0]!.id));
  expect(kept).toMatchObject({ 'data.db': 'not a database'.repeat(100), 'settings.json': '{' });
});

test('after a kill at any write, the next start has all of the old data or all of the new', async () => {
  const { core, path } = await changedSinceBackup();
  const moments: string[] = [];
  const stop = aroundWrites((write) => {
    if (write !== 'renameSync') return;
    const files = [...walk(core.dataFolder, '.')]
      .filter(({ name, stats }) => stats.isFile() && !/examples|index\.db|-shm$/.test(name))
      .map((file) => [file.name, readFileSync(file.path)]);
    moments.push(temporaryFolder(Object.fromEntries(files)));
  });
  await core.data.restore(path).finally(stop);

  const seen = new Set<boolean>();
  for (const SKILLSTACK_HOME of moments) {
    const next = testCore(undefined, { SKILLSTACK_HOME }).core;
    const state = stateOf(next);
    expect(state).toEqual(state.isRenamed ? NOW : THEN);
    seen.add(state.isRenamed);
    if (!state.isRenamed) await next.data.goBack(next.data.earlier()[0]!.id);
    expect(stateOf(next)).toEqual(NOW);
    await next.close();
  }
  expect(seen.size).toBe(2);
});

test('when a file cannot be moved out, the rest is put back', async () => {
  const { core, path } = await changedSinceBackup();
  const rename = fs.renameSync;
  const held = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (
      String(from).startsWith(join(core.dataFolder, 'trash')) &&
      !String(from).endsWith('then.md')
    )
      throw new Error('It is held.');
    rename(from, to);
  });
  onTestFinished(() => held.mockRestore());
  await expect(core.data.restore(path)).rejects.toThrow('It is held.');
  expect(stateOf(core)).toEqual(NOW);
  expect(core.data.earlier()).toEqual([]);
});

test('another process may write during a backup, but stands in the way of a restore', async () => {
  const { core, home, env, path } = await changedSinceBackup();
  const other = startProcess(env);
  await other.authoring.trash();
  const folder = temporaryFolder();
  const [saved] = await Promise.all([
    core.data.backUp(folder),
    other.authoring.delete({ paths: [join(home, 'Base', 'memo', 'SKILL.md')] }),
  ]);
  const copy = testCore().core;
  await copy.data.restore(saved.path);
  const listed = copy.database().prepare('SELECT id FROM trash').pluck().all();
  expect(new Set(readdirSync(join(copy.dataFolder, 'trash')))).toEqual(
    new Set(['a', 'b', ...listed]),
  );

  await expect(core.data.restore(path)).rejects.toThrow('Another Skillstack process');
  expect(await core.curation.listTrash()).toHaveLength(1);
});

test('a restore waits for no chat: it refuses while one is running', async () => {
  const { core, home, start, chats } = await testPlayground();
  const { path } = await core.data.backUp(home);
  await start('Hello', [{ breaks: 'stall' }]);
  await expect(core.data.restore(path)).rejects.toThrow('still running');
  await chats.stop();
  await core.data.restore(path);
  expect(chats.list({}).total).toBe(0);
});

test('Cancel leaves no file behind, and changes nothing', async () => {
  const { core, path } = await changedSinceBackup();
  const folder = temporaryFolder();
  for (const start of [
    (signal: AbortSignal) => core.data.backUp(folder, signal),
    (signal: AbortSignal) => core.data.restore(path, signal),
  ]) {
    const stop = new AbortController();
    const running = start(stop.signal);
    while (core.operations.running('data').length === 0) await new Promise(setImmediate);
    stop.abort();
    await expect(running).rejects.toMatchObject({ code: 'cancelled' });
  }
  expect(readdirSync(folder)).toEqual([]);
  expect(readdirSync(core.dataFolder)).not.toContain('backup-work');
  expect(stateOf(core)).toEqual(NOW);
});

test('only paths inside the old data folder are moved, from either kind of system', async () => {
  const name = fc.stringMatching(/^[a-z技 $&]{1,6}$/);
  const origins = fc.constantFrom(
    { dataFolders: ['C:\\Users\\李\\Data'], separator: '\\' as const },
    { dataFolders: ['/home/a/data'], separator: '/' as const },
  );
  const now = join(sep, 'now');
  await fc.assert(
    fc.property(origins, fc.array(name), name, (origin, names, suffix) => {
      const inside = [...origin.dataFolders, ...names].join(origin.separator);
      const beside = origin.dataFolders[0] + suffix;
      const moved = join(now, ...names);
      expect(relocateJson({ [inside]: [inside, beside, 1] }, origin, now)).toEqual({
        [moved]: [moved, beside, 1],
      });
    }),
    { seed: 1 },
  );
});
