import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { inEnglish, say } from '../../../shared/messages/say.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { needs } from '../../../testing/abilities.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import type { PublishPlan } from './create-publish.ts';

const actions = ({ items }: PublishPlan) =>
  Object.fromEntries(items.map(({ name, action }) => [name, action]));

function setUp(more: Files = {}) {
  const { core, home } = testCore({
    Base: { 'memo/SKILL.md': skillText('memo', 'Old.'), 'group/poem/SKILL.md': skillText('poem') },
    Team: { 'memo/SKILL.md': skillText('memo', 'Team.'), 'memo/scripts/run.sh': 'true', ...more },
  });
  const folder = join(home, 'out');
  const contents = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
    );
  async function change(files: Files) {
    writeFiles(home, files);
    await core.library.refresh();
  }
  return {
    core,
    home,
    folder,
    contents,
    change,
    publish: (options = {}) => core.publish.apply({ folder, ...options }),
  };
}

test('it writes the visible winners, flat, without answers or notes, and a second run does nothing', async () => {
  const { core, folder, contents, publish } = setUp({
    'memo/evals/triggers.json': '[]',
    'memo/.skillstack/base.json': '{}',
    'off/SKILL.md': skillText('off'),
    'broken/SKILL.md': 'x',
  });
  core.stacks.switchSkills(['off'], false);
  const plan = await core.publish.plan({ folder });
  expect([actions(plan), existsSync(folder)]).toEqual([{ memo: 'add', poem: 'add' }, false]);

  await publish({ fingerprint: plan.fingerprint });
  expect(Object.keys(contents()).sort()).toEqual([
    'memo/.skillstack/published.json',
    'memo/SKILL.md',
    'memo/scripts/run.sh',
    'poem/.skillstack/published.json',
    'poem/SKILL.md',
  ]);
  expect(contents()['memo/SKILL.md']).toContain('Team.');
  writeFiles(folder, { 'memo/scripts/__pycache__/run.pyc': '', 'memo/.DS_Store': '' });
  expect(actions(await publish())).toEqual({ memo: 'unchanged', poem: 'unchanged' });
});

test('it updates, removes and adds in one step, which Undo takes back', async () => {
  const { core, home, contents, change, publish } = setUp();
  await publish();
  const before = contents();
  rmSync(join(home, 'Team/memo/scripts'), { recursive: true });
  core.stacks.switchSkills(['poem'], false);
  await change({ 'Team/new/SKILL.md': skillText('new') });

  const done = await publish();
  expect(actions(done)).toEqual({ memo: 'update', poem: 'remove', new: 'add' });
  expect(
    Object.keys(contents())
      .filter((path) => !path.includes('.skillstack'))
      .sort(),
  ).toEqual(['memo/SKILL.md', 'new/SKILL.md']);
  await core.operations.undo(done.undo);
  expect(contents()).toEqual(before);
});

test.each<[string, (folder: string) => unknown]>([
  ['edited', (folder) => writeFiles(folder, { 'memo/scripts/run.sh': 'false' })],
  ['given a file', (folder) => writeFiles(folder, { 'memo/evals/mine.json': '[]' })],
  ['relieved of a file', (folder) => rmSync(join(folder, 'memo/scripts/run.sh'))],
  ['given another name', (folder) => writeFiles(folder, { 'memo/SKILL.md': skillText('mine') })],
  [
    'left with a damaged note',
    (folder) => writeFiles(folder, { 'memo/.skillstack/published.json': '{' }),
  ],
])('a copy that was %s is neither replaced nor removed', async (_how, edit) => {
  const { core, folder, contents, change, publish } = setUp();
  core.stacks.switchSkills(['poem'], false);
  await publish();
  edit(folder);
  const edited = contents();
  await change({ 'Team/memo/SKILL.md': skillText('memo', 'Newer.') });
  expect(actions(await publish()).memo).toBe('skip');
  await publish({ withdraw: true });
  expect(contents()).toEqual(edited);
});

test('it leaves alone whatever it did not put there', async () => {
  const { folder, contents, publish } = setUp({ 'own/SKILL.md': skillText('own') });
  writeFiles(folder, {
    'elsewhere/SKILL.md': skillText('memo', 'Mine.'),
    'poem/draft.txt': 'not a skill',
    'other/SKILL.md': skillText('other'),
  });
  const theirs = contents();
  expect(actions(await publish())).toEqual({ memo: 'skip', poem: 'skip', own: 'add' });
  await cp(join(folder, 'own'), join(folder, 'own copy'), { recursive: true });
  await publish({ withdraw: true });
  expect([existsSync(join(folder, 'own')), existsSync(join(folder, 'own copy'))]).toEqual([
    false,
    true,
  ]);
  expect(contents()).toMatchObject(theirs);
});

test('a name never leads out of the folder, and two names never share one', async () => {
  const { home, folder, publish } = setUp({
    'a/SKILL.md': skillText('../../Escape'),
    'b/SKILL.md': skillText('escape'),
  });
  expect(actions(await publish())).toMatchObject({ '../../Escape': 'add', escape: 'add' });
  expect([readdirSync(folder).sort(), existsSync(join(home, 'Escape'))]).toEqual([
    ['escape', 'escape-2', 'memo', 'poem'],
    false,
  ]);
});

test('it refuses an outdated preview, a folder that overlaps a layer, a file, a missing layer, and stops on Cancel', async () => {
  const { core, home, folder, change, publish } = setUp();
  const { fingerprint } = await core.publish.plan({ folder });
  await change({ 'Team/memo/scripts/run.sh': 'changed', 'file.txt': '' });
  await expect(publish({ fingerprint })).rejects.toMatchObject({ code: 'plan-changed' });
  for (const inside of ['Team', 'Team/out', '.'])
    await expect(publish({ folder: join(home, inside) })).rejects.toMatchObject({
      code: 'overlap',
    });
  await expect(publish({ folder: join(home, 'file.txt') })).rejects.toMatchObject({
    code: 'not-a-folder',
  });
  await expect(publish({ signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'cancelled',
  });
  rmSync(join(home, 'Team'), { recursive: true });
  await core.library.refresh();
  await expect(publish()).rejects.toMatchObject({ code: 'layer-unreadable' });
  expect(existsSync(folder)).toBe(false);
});

test('a skill kept in the app is published too', async () => {
  const { core, contents, publish } = setUp();
  const layer = newLayer('Kept', { kind: 'database', id: 'kept' });
  await core.curation.change((steps) => steps.create(layer, skillText('kept')));
  await publish({ stack: { ...core.stacks.active(), layers: [layer] } });
  expect(contents()['kept/SKILL.md']).toBe(skillText('kept'));
});

test('scripts stay executable, and a link out of the skill is left out and named', async () => {
  needs('file modes');
  const { home, folder, publish } = setUp();
  chmodSync(join(home, 'Team/memo/scripts/run.sh'), 0o755);
  symlinkSync(join(home, 'Base'), join(home, 'Team/memo/outside'));
  expect(inEnglish((await publish()).items[0]?.message)).toContain('left out: outside');
  expect([
    statSync(join(folder, 'memo/scripts/run.sh')).mode & 0o111,
    existsSync(join(folder, 'memo/outside')),
  ]).toEqual([0o111, false]);
});

test('each MCP configuration is valid in its format, whatever the stack is called', () => {
  const stack = '-a "b" \\ 团队';
  for (const { client, text } of setUp().core.publish.mcp({ stack, allowScripts: false })
    .configurations) {
    expect(JSON.stringify(say(client) === 'Codex' ? parseToml(text) : JSON.parse(text))).toContain(
      `"mcp",${JSON.stringify(`--stack=${stack}`)}]`,
    );
  }
});

test('a skill that stops loading stays published, until it is switched off', async () => {
  const { core, folder, change, contents } = setUp({
    'notes/SKILL.md': skillText('minutes'),
    'plan/SKILL.md': skillText('plan'),
  });
  await core.publish.apply({ folder });
  const published = contents();
  await change({
    'Base/group/poem/SKILL.md': '',
    'Team/plan/SKILL.md': '---\nname: pl',
    'Team/notes/SKILL.md': '---\n<<<<<<< HEAD\n---\n',
  });
  const plan = await core.publish.apply({ folder });
  expect(actions(plan)).toEqual({ memo: 'unchanged', minutes: 'skip', plan: 'skip', poem: 'skip' });
  expect(say(plan.items.find(({ name }) => name === 'poem')!.message!)).toMatch(
    /Base does not load.*is empty/,
  );
  expect(contents()).toEqual(published);

  core.stacks.switchSkills(['poem'], false);
  expect(actions(await core.publish.plan({ folder }))).toMatchObject({ poem: 'remove' });
});

test('the plan says first when a lower copy stands in for an override that does not load', async () => {
  const { change, publish } = setUp({ 'aim/SKILL.md': skillText('aim') });
  await publish();
  await change({ 'Team/memo/SKILL.md': '---\nname: mem', 'Team/poem/SKILL.md': 'No fields' });
  const { items } = await publish();
  expect(items.map(({ name, action, warning }) => [name, action, warning && say(warning)])).toEqual(
    [
      ['memo', 'update', expect.stringMatching(/in Team does not load, so the one in Base is/)],
      ['poem', 'unchanged', expect.stringContaining('in Team does not load')],
      ['aim', 'unchanged', undefined],
    ],
  );
  await change({ 'Team/memo/SKILL.md': skillText('memo'), 'Base/memo/SKILL.md': 'No fields' });
  expect((await publish()).items.find(({ name }) => name === 'memo')?.warning).toBeUndefined();
});
