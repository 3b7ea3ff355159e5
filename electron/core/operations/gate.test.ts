import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { skills, testLibrary } from '../../../testing/test-library.ts';

const refusal = (code: string) => ({ data: { code } });

test('no link, stale setting or other way leads into a read-only layer', async () => {
  const shared = { ...skills('memo', 'gone'), 'group/deep/SKILL.md': skillText('deep') };
  const { core, api, home, at, layer, link, changeLayer, files, save, stack } = testLibrary({
    Shared: shared,
    Mine: skills('own'),
  });
  const writable = layer('Shared');
  const deleted = await api.authoring.delete({ paths: [at('Shared/gone')] });
  changeLayer('Shared', { readOnly: true });
  link('Mine/memo', 'Shared/memo');
  link('.claude/skills/group', 'Shared/group');
  const before = files('Shared');

  const deep = { agent: 'claude-code', skill: 'deep', path: at('.claude/skills/group/deep') };
  const publishing = { folder: join(home, 'Shared/out'), withdraw: false, limit: 1 };
  const attempts = [
    () => api.agents.fix(deep),
    async () => api.authoring.putBack({ id: (await api.authoring.trash())[0]!.id }),
    () => api.authoring.undo(deleted),
    () => api.authoring.rename({ path: at('Mine/memo'), name: 'note' }),
    () => save(at('Mine/memo'), skillText('memo', 'New.')),
    () => api.authoring.move({ paths: [at('Mine/own')], layer: writable }),
    () =>
      api.teams.stackFiles.save({ stack: stack().id, path: join(home, 'Mine/memo/stack.json') }),
    async () => {
      changeLayer('Shared', { enabled: false });
      await api.publish.apply({
        ...publishing,
        fingerprint: (await api.publish.plan(publishing)).fingerprint,
      });
    },
  ];
  for (const attempt of attempts)
    await expect(attempt(), String(attempt)).rejects.toMatchObject(refusal('read-only-layer'));
  await expect(
    core.importExport.exportTo(join(home, 'Shared/own.skill'), at('Mine/own'), {
      includeEvals: false,
    }),
  ).rejects.toMatchObject({ code: 'read-only-layer' });
  expect(files('Shared')).toEqual(before);

  await api.authoring.delete({ paths: [at('Mine/memo')] });
  expect([files('Mine'), files('Shared')]).toEqual([skills('own'), before]);
});

test('nothing is written where an unplugged drive belongs, until the folder is there', async () => {
  const { api, home, at, layer, files } = testLibrary({ Mine: skills('memo'), Drive: {} });
  renameSync(join(home, 'Drive'), join(home, 'Away'));
  const move = () => api.authoring.move({ paths: [at('Mine/memo')], layer: layer('Drive') });
  await expect(move()).rejects.toMatchObject(refusal('layer-missing'));
  expect([existsSync(join(home, 'Drive')), files('Mine')]).toEqual([false, skills('memo')]);
  await api.stacks.createFolder({ path: join(home, 'Drive') });
  await move();
  expect(files('Drive')).toEqual(skills('memo'));
});

test('a skill stays in the trash while its layer is in no stack', async () => {
  const { api, at, stack, files } = testLibrary({ Base: {}, Team: skills('memo') });
  const whole = stack();
  await api.authoring.delete({ paths: [at('Team/memo')] });
  await api.stacks.save({ ...whole, layers: whole.layers.slice(0, 1) });
  const [item] = await api.authoring.trash();
  await expect(api.authoring.putBack({ id: item!.id })).rejects.toMatchObject(
    refusal('layer-removed'),
  );
  await api.stacks.save(whole);
  await api.authoring.putBack({ id: item!.id });
  expect(files('Team')).toEqual(skills('memo'));
});

test('a link from another layer follows a rename and a move, goes with a delete, and comes back with Undo', async () => {
  const { api, home, at, link, layer, files, changeLayer } = testLibrary({
    Base: skills('memo'),
    Other: {},
    Team: {},
  });
  link('Team/memo', 'Base/memo');
  const linked = () =>
    Object.keys(files('Team')).map(
      (name) => `${name} ${readFileSync(at(`Team/${name}`), 'utf8').split('\n')[1]}`,
    );

  const renamed = await api.authoring.rename({ path: at('Team/memo'), name: 'note' });
  expect([renamed.result.path, linked(), existsSync(at('Base/note'))]).toEqual([
    at('Team/note'),
    ['note name: note'],
    true,
  ]);
  const moved = await api.authoring.move({ paths: [at('Base/note')], layer: layer('Other') });
  expect(linked()).toEqual(['note name: note']);
  const deleted = await api.authoring.delete({ paths: [at('Other/note')] });
  expect(linked()).toEqual([]);
  for (const { undo } of [deleted, moved, renamed]) await api.authoring.undo({ undo });
  expect([linked(), files('Base')]).toEqual([['memo name: memo'], skills('memo')]);

  changeLayer('Team', { readOnly: true });
  await expect(api.authoring.delete({ paths: [at('Base/memo')] })).rejects.toMatchObject(
    refusal('linked-from'),
  );
  expect(existsSync(join(home, 'Team/memo/SKILL.md'))).toBe(true);
});

test("another stack's file is replaced only when asked, and Undo gives it back", async () => {
  const { api, home, stack } = testLibrary({ Base: {} });
  const path = join(home, 'stack.json');
  await api.stacks.save({ ...stack(), id: 'other', name: 'Other' });
  await api.teams.stackFiles.save({ stack: 'other', path });
  const before = readFileSync(path, 'utf8');
  await expect(api.teams.stackFiles.save({ stack: stack().id, path })).rejects.toMatchObject(
    refusal('stack-file-taken'),
  );
  const { undo } = await api.teams.stackFiles.save({ stack: stack().id, path, replace: true });
  await api.authoring.undo({ undo: undo! });
  expect([
    readFileSync(path, 'utf8'),
    await api.teams.stackFiles.status({ stack: 'other' }),
  ]).toMatchObject([before, { path, same: true }]);
});

test('spaces around a typed path are not part of it, unless a folder really ends in one', async () => {
  const { api, home } = testLibrary({ Base: {} });
  for (const path of [' ~/x', '~/x ', '\t"~/x"\n', ` ${join(home, 'x')}\n`])
    expect(await api.app.resolvePath({ path })).toBe(join(home, 'x'));
  // Windows has no such names.
  if (process.platform === 'win32') return;
  writeFiles(home, { 'y /a': '' });
  expect(await api.app.resolvePath({ path: '~/y ' })).toBe(join(home, 'y '));
});
