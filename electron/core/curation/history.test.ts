import { expect, test, vi } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { skills, testLibrary } from '../../../testing/test-library.ts';

const OUTSIDE = 'Changed outside Skillstack';

test('an outside edit to any file enters the history, by the watcher or by Reload', async () => {
  const { core, api, home, at, labels } = testLibrary({
    Base: { ...skills('memo'), 'memo/refs/a.md': 'first' },
  });
  const { history } = await core.curation.currentVersion(at('Base/memo'));
  const stored = () =>
    core.database().prepare('SELECT count(*) FROM versions WHERE history = ?').pluck().get(history);

  writeFiles(home, { 'Base/memo/refs/a.md': 'second' });
  await api.library.reload();
  await core.curation.caughtUp();
  expect(stored()).toBe(2);

  await core.library.follow();
  writeFiles(home, { 'Base/memo/refs/a.md': 'the third' });
  await vi.waitFor(() => expect(stored()).toBeGreaterThan(2), { timeout: 60_000 });
  expect(new Set(await labels(at('Base/memo')))).toEqual(new Set([OUTSIDE, 'As first seen']));
});

test('a save stores what changed, however many files the skill has', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [`memo/refs/${index}.md`, `${index}`]),
  );
  const { core, api, at, save } = testLibrary({ Base: { ...skills('memo'), ...many } });
  const path = at('Base/memo');
  const rows = () =>
    ['version_files', 'content'].map((table) =>
      core.database().prepare(`SELECT count(*) FROM ${table}`).pluck().get(),
    );
  const [first] = await api.authoring.versions({ path });
  expect(rows()).toEqual([501, 501]);
  await save(path, skillText('memo', 'New.'));
  expect(rows()).toEqual([502, 502]);
  expect(core.curation.readVersion(first!.id)).toHaveLength(501);
});

test('emptying the trash prunes the history and content of that skill alone', async () => {
  const { core, api, at, save, labels } = testLibrary({
    Base: { ...skills('memo', 'note'), 'memo/a.md': 'shared', 'note/a.md': 'shared' },
  });
  await save(at('Base/memo'), skillText('memo', 'New.'));
  await labels(at('Base/note'));
  await api.authoring.delete({ paths: [at('Base/memo')] });
  await core.operations.tidy();
  const kept = () =>
    core.database().prepare('SELECT CAST(bytes AS TEXT) FROM content ORDER BY 1').pluck().all();
  expect(kept()).toHaveLength(4);

  await api.authoring.erase({ ids: (await api.authoring.trash()).map(({ id }) => id) });
  expect(kept()).toEqual([skillText('note'), 'shared']);
  expect((await api.operations.recent()).map(({ canUndo }) => canUndo)).toEqual([false, false]);
});

test('a version from before a rename comes back under the name of today', async () => {
  const { api, at, save, files } = testLibrary({
    Base: { 'memo/SKILL.md': skillText('memo', 'Old.', 'Text.') },
  });
  await save(at('Base/memo'), skillText('memo', 'New.', 'Text.'));
  const { path } = (await api.authoring.rename({ path: at('Base/memo'), name: 'note' })).result;
  await api.authoring.restore({
    path,
    version: (await api.authoring.versions({ path })).at(-1)!.id,
  });
  expect(files('Base')).toEqual({ 'note/SKILL.md': skillText('note', 'Old.', 'Text.') });
});

test("the app's own Undo is never called an outside change", async () => {
  const { api, at, save, labels, layer } = testLibrary({
    Base: { ...skills('memo'), 'memo/a.md': 'a' },
    Team: {},
  });
  const path = at('Base/memo');
  const changes = [
    async () => ({ undo: await save(path, skillText('memo', 'New.')) }),
    () => api.authoring.renameFile({ path, from: 'a.md', to: 'b.md' }),
    () => api.authoring.deleteFile({ path, file: 'a.md' }),
    () => api.authoring.rename({ path, name: 'note' }),
    () => api.authoring.move({ paths: [path], layer: layer('Team') }),
    () => api.authoring.delete({ paths: [path] }),
  ];
  for (const change of changes) {
    await api.authoring.undo({ undo: (await change()).undo });
    await labels(path);
  }
  expect((await labels(path)).toReversed()).toEqual([
    'As first seen',
    'Edited SKILL.md',
    'Undid: Edited SKILL.md',
    'Renamed a.md to b.md',
    'Undid: Renamed a.md to b.md',
    'Deleted a.md',
    'Put back a.md',
    'Renamed from memo',
    'Undid: Renamed from memo',
  ]);
});

test('restoring a version leaves alone an inner folder that has become a skill of its own', async () => {
  const { api, at, home, changeLayer, files } = testLibrary({
    Base: { ...skills('memo'), 'memo/inner/SKILL.md': skillText('inner') },
  });
  changeLayer('Base', { nested: false });
  const [first] = await api.authoring.versions({ path: at('Base/memo') });
  changeLayer('Base', { nested: true });
  const edited = skillText('inner', 'Edited.');
  writeFiles(home, { 'Base/memo/inner/SKILL.md': edited });
  await api.authoring.restore({ path: at('Base/memo'), version: first!.id });
  expect(files('Base/memo/inner')).toEqual({ 'SKILL.md': edited });
});
