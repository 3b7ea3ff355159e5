import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillText } from '../../../testing/folders.ts';
import { skills, testLibrary } from '../../../testing/test-library.ts';

test('Undo puts no switch or tag back on a name that its skill has left', async () => {
  const { api, at, stack } = testLibrary({ Base: skills('memo') });
  const names = ['memo'];
  await api.stacks.switchSkills({ names, on: false });
  await api.authoring.changeTags({ names, add: ['office'] });
  const earlier = [
    await api.stacks.switchSkills({ names, on: true }),
    await api.authoring.changeTags({ names, remove: ['office'] }),
  ];
  const renamed = await api.authoring.rename({ path: at('Base/memo'), name: 'note' });
  for (const { undo } of earlier)
    await expect(api.authoring.undo({ undo })).rejects.toThrow('memo has changed since');

  for (const { undo } of [renamed, ...earlier]) await api.authoring.undo({ undo });
  expect(stack().block).toEqual(names);
  expect(await api.authoring.sharedTags({ names })).toEqual(['office']);
});

test('a name typed into SKILL.md takes the switch along in a stack that only links to the skill', async () => {
  const { core, at, link, save, stack, layer } = testLibrary({ Base: skills('memo'), Links: {} });
  link('Links/memo', 'Base/memo');
  core.stacks.save({
    id: 'other',
    name: 'Other',
    layers: [layer('Links')],
    allow: null,
    block: ['memo'],
  });
  core.stacks.save({ ...stack(), layers: [layer('Base')] });
  await save(at('Base/memo'), skillText('note'));
  expect(core.stacks.get('other').block).toEqual(['note']);
});

test('a link to a link goes where that link goes, and none comes back to lead nowhere', async () => {
  const { api, at, link, home, files, layer } = testLibrary({
    Base: skills('memo'),
    Near: {},
    Far: {},
    Spare: {},
  });
  link('Near/memo', 'Base/memo');
  link('Far/memo', 'Near/memo');
  const { undo } = await api.authoring.delete({ paths: [at('Near/memo')] });
  expect(files('Far')).toEqual({});
  await api.authoring.undo({ undo });
  await api.authoring.move({ paths: [at('Near/memo')], layer: layer('Spare') });
  expect(realpathSync(join(home, 'Far/memo'))).toBe(join(home, 'Base/memo'));

  await api.authoring.delete({ paths: [at('Base/memo')] });
  const { id } = (await api.authoring.trash()).find((item) => item.layer.name === 'Far')!;
  await expect(api.authoring.putBack({ id })).rejects.toThrow(
    'is a link to a skill that is no longer there',
  );
  expect(files('Far')).toEqual({});
});

test.each(['copy', 'move'])(
  'Undo of a %s that replaced a skill leaves that skill its links',
  async (way) => {
    const { api, at, link, files, layer } = testLibrary({
      Base: skills('memo'),
      Team: skills('memo'),
      Links: {},
    });
    link('Links/memo', 'Team/memo');
    const before = files('Links');
    const [path, to] = [at('Base/memo'), { layer: layer('Team'), onClash: 'replace' as const }];
    const { undo } = await (way === 'copy'
      ? api.authoring.copy({ path, ...to })
      : api.authoring.move({ paths: [path], ...to }));
    await api.authoring.undo({ undo });
    expect(files('Links')).toEqual(before);
  },
);
