import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { skills, testLibrary } from '../../../testing/test-library.ts';
import { createCore } from '../create-core.ts';

const CHANGED = (subject: string) => `${subject} has changed since, so it was left as it is.`;

async function publish({ api, home }: ReturnType<typeof testLibrary>) {
  const request = { folder: join(home, 'Out'), withdraw: false, limit: 10 };
  return { ...request, fingerprint: (await api.publish.plan(request)).fingerprint };
}

test('Undo of a publish leaves a copy that was edited since, and says so', async () => {
  const made = testLibrary({ Base: skills('memo', 'note') });
  const { api, home, files } = made;
  const { undo } = await api.publish.apply(await publish(made));
  writeFiles(home, { 'Out/memo/mine.md': 'mine' });
  expect(await api.authoring.undo({ undo })).toEqual({ leftAlone: [CHANGED('memo')] });
  expect(Object.keys(files('Out')).map((path) => path.split('/')[0])).toEqual([
    'memo',
    'memo',
    'memo',
  ]);
  expect(await api.operations.recent()).toMatchObject([{ state: 'partly-undone', canUndo: true }]);
});

test('Undo of a bulk switch leaves later switches, even one that ended as it began', async () => {
  const { api, stack } = testLibrary({ Base: skills('a', 'b', 'c', 'd') });
  const { undo } = await api.stacks.switchSkills({ names: ['a', 'b', 'c'], on: false });
  await api.stacks.switchSkills({ names: ['d'], on: false });
  await api.stacks.switchSkills({ names: ['b'], on: true });
  await api.stacks.switchSkills({ names: ['b'], on: false });
  expect(await api.authoring.undo({ undo })).toEqual({ leftAlone: [CHANGED('b')] });
  expect(stack().block).toEqual(['b', 'd']);
});

test('Undo of a change to the layers keeps later switches, and that of a new stack refuses once it is in use', async () => {
  const { api, core, stack } = testLibrary({ Base: skills('a'), Team: {} });
  const { layers } = stack();
  const { undo } = await api.stacks.update({
    id: stack().id,
    patch: { layers: layers.toReversed() },
  });
  await api.stacks.switchSkills({ names: ['a'], on: false });
  await api.authoring.undo({ undo });
  expect(stack()).toMatchObject({ layers, block: ['a'] });

  await api.stacks.save({ ...stack(), id: 'new', name: 'New', block: [] });
  const [made] = await api.operations.recent();
  await api.stacks.update({ id: 'new', patch: { block: ['a'] } });
  await expect(api.authoring.undo({ undo: made!.id })).rejects.toMatchObject({
    data: { code: 'cannot-undo' },
  });
  expect(core.stacks.get('new').block).toEqual(['a']);
});

test('a discarded draft comes back after the editor was reopened, but never over a newer one', async () => {
  const { api, at } = testLibrary({ Base: skills('memo') });
  const path = at('Base/memo');
  const type = (text: string) =>
    api.editor.keepDraft({ path, file: 'SKILL.md', text, baseHash: null });
  await type('first');
  const first = await api.editor.discardDrafts({ path });
  expect(await api.editor.begin({ path })).toEqual([]);
  await api.authoring.undo(first);
  expect(await api.editor.begin({ path })).toMatchObject([{ text: 'first' }]);

  const second = await api.editor.discardDrafts({ path });
  await type('newer');
  await expect(api.authoring.undo(second)).rejects.toThrow(CHANGED('SKILL.md'));
  expect(await api.editor.begin({ path })).toMatchObject([{ text: 'newer' }]);
});

test('Undo outlasts a restart, works once, and never touches a skill that took the place', async () => {
  const { api, env, at, layer, save, files } = testLibrary({ Base: skills('memo', 'note') });
  const edit = await save(at('Base/memo'), skillText('memo', 'New.'));
  await api.authoring.delete({ paths: [at('Base/memo')] });
  await api.authoring.create({ layer: layer('Base'), text: skillText('memo', 'New.') });
  const { undo } = await api.authoring.delete({ paths: [at('Base/note')] });

  const later = createCore({ env, host: { reveal: async () => {}, open: async () => {} } });
  onTestFinished(() => later.close());
  await apiOf(later).authoring.undo({ undo });
  await expect(api.authoring.undo({ undo })).rejects.toThrow(
    'That can no longer be undone from here.',
  );
  await expect(api.authoring.undo({ undo: edit })).rejects.toThrow(
    'memo has been renamed, moved or deleted since.',
  );
  expect(files('Base')).toEqual({ ...skills('note'), 'memo/SKILL.md': skillText('memo', 'New.') });
  expect(await api.operations.recent()).toMatchObject([
    { title: 'Deleted note from Base', state: 'undone' },
    { title: 'memo: Created', state: 'done' },
    { title: 'Deleted memo from Base', state: 'done' },
    { title: 'memo: Edited SKILL.md', state: 'done' },
  ]);
});

test('a double click publishes, duplicates and imports once', async () => {
  const made = testLibrary({ Base: skills('memo') });
  const { api, at, home, layer, files } = made;
  async function twice(call: () => Promise<unknown>) {
    const [first, second] = await Promise.all([call(), call()]);
    expect(second).toEqual(first);
  }
  const request = await publish(made);
  await twice(() => api.publish.apply(request));
  await twice(() => api.authoring.copy({ path: at('Base/memo'), onClash: 'keep-both' }));

  const id = await api.transfer.begin();
  await api.transfer.stage({ id, source: writeFiles(join(home, 'source'), skills('note')) });
  const apply = () =>
    api.transfer.apply({ id, layer: layer('Base'), choices: [{ index: 0, onClash: 'keep-both' }] });
  await twice(apply);
  await apply();
  expect(Object.keys(files('Base')).sort()).toEqual([
    'memo-2/SKILL.md',
    'memo/SKILL.md',
    'note/SKILL.md',
  ]);
});

test('a running change shows its progress, and Cancel takes it back', async () => {
  const { core, api, at, files } = testLibrary({ Base: skills('a', 'b', 'c') });
  const title = { $message: 'change.deleted-many', values: { count: 3 } } as const;
  const deleting = core.curation.changeEach(
    ['a', 'b', 'c'].map((name) => at(`Base/${name}`)),
    async (steps, path) => {
      await steps.trash(path);
      if (path !== at('Base/b')) return;
      const job = (await api.operations.running()).find(({ kind }) => kind === 'change');
      expect([job?.label, await api.authoring.progress()]).toEqual([
        'Deleted 3 skills',
        { done: 1, total: 3 },
      ]);
      await api.operations.cancel({ id: job!.id });
    },
    { title },
  );
  await expect(deleting).rejects.toMatchObject({ code: 'cancelled' });
  expect([files('Base'), await api.authoring.trash(), await api.operations.recent()]).toEqual([
    skills('a', 'b', 'c'),
    [],
    [],
  ]);
});
