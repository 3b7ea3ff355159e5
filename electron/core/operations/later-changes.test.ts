import { existsSync, mkdirSync, readdirSync } from 'node:fs';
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

test('Undo names the part that needs something erased from the trash', async () => {
  const { api, at, files } = testLibrary({ Base: skills('memo', 'note') });
  const { undo } = await api.authoring.delete({ paths: [at('Base/memo'), at('Base/note')] });
  const { id } = (await api.authoring.trash()).find(({ name }) => name === 'memo')!;
  await api.authoring.erase({ ids: [id] });
  expect(await api.authoring.undo({ undo })).toEqual({
    leftAlone: [expect.stringContaining('erased from the trash')],
  });
  expect(files('Base')).toEqual(skills('note'));
  expect(await api.operations.recent()).toMatchObject([{ state: 'partly-undone', canUndo: false }]);
});

test('Undo gives no tag or variable to a name that its skill has left, or to the next skill of that name', async () => {
  const { api, at, layer } = testLibrary({ Base: skills('memo') });
  const variable = { skill: 'memo', name: 'TOKEN', kind: 'secret', value: 'made-up' } as const;
  await api.agent.saveVariable(variable);
  await api.authoring.changeTags({ names: ['memo'], add: ['office'] });
  const removals = [
    await api.agent.removeVariable(variable),
    await api.authoring.changeTags({ names: ['memo'], remove: ['office'] }),
  ];
  async function expectRefusals() {
    for (const removal of removals)
      await expect(api.authoring.undo(removal)).rejects.toMatchObject({
        data: { code: 'cannot-undo' },
      });
  }
  const renamed = await api.authoring.rename({ path: at('Base/memo'), name: 'note' });
  await expectRefusals();
  const made = await api.authoring.create({ layer: layer('Base'), text: skillText('memo') });
  await expectRefusals();

  for (const done of [made, renamed, ...removals]) await api.authoring.undo(done);
  expect(await api.authoring.sharedTags({ names: ['memo'] })).toEqual(['office']);
  expect((await api.agent.scripts()).variables).toMatchObject([
    { skill: 'memo', state: 'this-run' },
  ]);
});

test('after a restart, Undo brings back a removed variable unless its secret is lost', async () => {
  const { api, env } = testLibrary({ Base: skills('memo') });
  async function saveAndRemove(name: string, kind: 'text' | 'secret') {
    await api.agent.saveVariable({ skill: '', name, kind, value: 'made-up' });
    return api.agent.removeVariable({ skill: '', name });
  }
  const [text, secret] = [
    await saveAndRemove('TONE', 'text'),
    await saveAndRemove('TOKEN', 'secret'),
  ];
  const later = createCore({ env, host: { reveal: async () => {}, open: async () => {} } });
  onTestFinished(() => later.close());
  await apiOf(later).authoring.undo(text);
  await expect(apiOf(later).authoring.undo(secret)).rejects.toThrow(
    'The value of TOKEN cannot be brought back',
  );
  expect((await api.agent.scripts()).variables).toMatchObject([{ name: 'TONE', value: 'made-up' }]);
});

test('taking a change back removes the folders that it made, and no others', async () => {
  const { api, core, at, home, layer } = testLibrary({
    Base: { ...skills('memo'), 'memo/a.md': 'a' },
  });
  const path = at('Base/memo');
  mkdirSync(join(home, 'Base/memo/docs'));
  const entries = () => new Set(readdirSync(join(home, 'Base'), { recursive: true }));
  const before = entries();
  await api.authoring.undo(
    await api.authoring.renameFile({ path, from: 'a.md', to: 'docs/new/er/a.md' }),
  );
  expect(entries()).toEqual(before);

  const failing = core.curation.change(async (steps) => {
    await steps.renameFile(path, 'a.md', 'other/new/a.md');
    await steps.addFiles(path, [{ path: 'docs/new/b.md', bytes: Buffer.from('b') }]);
    await steps.create(
      { ...layer('Base'), source: { kind: 'folder', path: join(home, 'Out/skills') } },
      skillText('note'),
    );
    throw new Error('Stopped.');
  });
  await expect(failing).rejects.toThrow('Stopped.');
  expect([entries(), existsSync(join(home, 'Out'))]).toEqual([before, false]);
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
