import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { say } from '../../../shared/messages/say.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { needs } from '../../../testing/abilities.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { skills, testLibrary } from '../../../testing/test-library.ts';
import { createCore } from '../create-core.ts';

const CLAUDE = '.claude/skills';
const memo = (first: string, last: string) =>
  skillText('memo', 'Writes memos.', `${first}\n\nBetween.\n\n${last}`);

function setUp(more: Files = {}, tools = ['claude-code']) {
  const library = testLibrary({
    Base: skills('memo', 'poem'),
    Team: { 'memo/SKILL.md': memo('First.', 'Last.'), ...more },
  });
  const { core, home, stack } = library;
  const { delivery } = core;
  const [id = ''] = tools.length > 0 ? delivery.setUp({ tools }).ids : [];
  const status = async () => (await delivery.status())[0]!;
  return {
    ...library,
    delivery,
    id,
    status,
    actions: async () =>
      Object.fromEntries((await status()).plan!.items.map(({ name, action }) => [name, action])),
    sync: async () =>
      delivery.sync(
        (await delivery.status()).map(({ destination, plan }) => ({
          id: destination.id,
          fingerprint: plan!.fingerprint,
        })),
      ),
    write: async (files: Files) => {
      writeFiles(home, files);
      await core.library.refresh();
    },
    lookTwice: async () => {
      await delivery.keepInStep.look();
      await delivery.keepInStep.look();
    },
    delivered: () => readdirSync(join(home, CLAUDE)).sort(),
    text: (folder: string) => readFileSync(library.at(folder), 'utf8'),
    addAsLayer: () =>
      core.stacks.save({
        ...stack(),
        layers: [
          ...stack().layers,
          newLayer('Claude', { kind: 'folder', path: join(home, CLAUDE) }),
        ],
      }),
    winners: async () =>
      (await core.library.view()).resolutions.map(({ name, winner }) => `${name}:${winner?.layer}`),
  };
}

async function keptInStep(more?: Files) {
  const tested = setUp(more);
  await tested.sync();
  tested.delivery.change(tested.id, { keepInStep: 'on' });
  return tested;
}

test.each([
  [['codex', 'gemini-cli', 'opencode'], false, { '.agents': 'codex gemini-cli opencode' }],
  [['claude-code', 'codex'], false, { '.claude': 'claude-code', '.agents': 'codex' }],
  [
    ['opencode', 'gemini-cli', 'codex', 'claude-code'],
    false,
    { '.claude': 'claude-code opencode', '.codex': 'codex', '.gemini': 'gemini-cli' },
  ],
  [['codex', 'gemini-cli'], true, { '.codex': 'codex', '.gemini': 'gemini-cli' }],
  [['zed', 'codex', 'roo-code'], false, { '.agents': 'zed codex', '.roo': 'roo-code' }],
])('%s (apart: %s) each read one folder', async (tools, apart, expected) => {
  const { delivery, home } = setUp({}, []);
  delivery.setUp({ tools, apart });
  delivery.setUp({ tools, apart });
  const chosen = (await delivery.status()).map(({ destination }) => [
    relative(home, destination.folder).split(sep)[0],
    destination.tools.join(' '),
  ]);
  expect(Object.fromEntries(chosen)).toEqual(expected);
  expect(existsSync(join(home, Object.keys(expected)[0]!))).toBe(false);
});

test('a project gets its own folder, which is not made again once the project has gone', async () => {
  const { delivery, home, sync, status } = setUp({}, []);
  mkdirSync(join(home, 'shop'));
  delivery.setUp({ tools: ['claude-code'], project: join(home, 'shop') });
  await sync();
  expect(readdirSync(join(home, 'shop', CLAUDE))).toEqual(['memo', 'poem']);
  rmSync(join(home, 'shop'), { recursive: true });
  expect(await status()).toMatchObject({ plan: null, failure: { code: 'project-not-found' } });
});

test('a folder that is also a layer keeps its own skills, and its copies never count', async () => {
  const { core, api, write, sync, actions, addAsLayer, winners, delivered, home } = setUp();
  await write({ [`${CLAUDE}/own/SKILL.md`]: skillText('own') });
  await sync();
  expect(await api.library.folderOffers({})).toMatchObject([{ skills: 1 }]);
  addAsLayer();
  expect(await winners()).toEqual(['memo:Team', 'own:Claude', 'poem:Base']);

  rmSync(join(home, 'Base/poem'), { recursive: true });
  await write({ 'Team/memo/SKILL.md': memo('New.', 'Last.') });
  expect(await winners()).toEqual(['memo:Team', 'own:Claude']);
  expect((await core.library.loader().list()).map(({ layer }) => layer)).toEqual([
    'Team',
    'Claude',
  ]);
  expect(await actions()).toEqual({ memo: 'update', own: 'unchanged', poem: 'remove' });
  await sync();
  expect(delivered()).toEqual(['memo', 'own']);

  rmSync(join(home, CLAUDE, 'memo/.skillstack'), { recursive: true });
  await core.library.refresh();
  expect(await winners()).toContain('memo:Claude');
});

test('copies from the publish command override nothing, and are taken over when the tool is set up', async () => {
  const { core, home, delivery, addAsLayer, winners, actions, stack } = setUp({}, []);
  await core.publish.apply({ folder: join(home, CLAUDE) });
  addAsLayer();
  expect(await winners()).toEqual(['memo:Team', 'poem:Base']);
  const alone = await core.library.view({ ...stack(), layers: stack().layers.slice(2) });
  expect(alone.resolutions).toHaveLength(2);
  delivery.setUp({ tools: ['claude-code'] });
  expect(await actions()).toEqual({ memo: 'unchanged', poem: 'unchanged' });
});

test('a skill that the tool reads from another of its folders gets no second copy', async () => {
  const { core, home, stack, write, sync, status } = setUp({}, ['codex']);
  await write({ '.codex/skills/own/SKILL.md': skillText('own') });
  const own = newLayer('Codex', { kind: 'folder', path: join(home, '.codex/skills') });
  core.stacks.save({ ...stack(), layers: [...stack().layers, own] });
  await sync();
  expect(readdirSync(join(home, '.agents/skills'))).toEqual(['memo', 'poem']);
  expect((await status()).tools[0]?.forecast).toEqual({ shown: 3, namesOnly: true, warnings: [] });
});

test('a part goes by tag and by name, and follows a rename and its Undo', async () => {
  const { core, delivery, id, sync, delivered, at, addAsLayer, status } = setUp(skills('plan'));
  core.curation.tags.change(['poem'], { add: ['fun'] });
  delivery.change(id, { part: { tags: ['fun'], names: ['plan'] } });
  await sync();
  expect(delivered()).toEqual(['plan', 'poem']);
  addAsLayer();
  const { undo } = await core.curation.change((steps) => steps.rename(at('Team/plan'), 'agenda'));
  await sync();
  expect(delivered()).toEqual(['agenda', 'poem']);
  await core.operations.undo(undo);
  await sync();
  expect(delivered()).toEqual(['plan', 'poem']);
  expect((await status()).destination.part?.names).toEqual(['plan']);
});

test('the forecast before a sync is what the agent lists after it', async () => {
  const many = Array.from({ length: 100 }, (_, number) => `skill-${number}`).map((name) => [
    `${name}/SKILL.md`,
    skillText(name, 'Does much. '.repeat(30).trim()),
  ]);
  const { core, status } = setUp(Object.fromEntries(many));
  const { forecast } = (await status()).tools[0]!;
  const view = await core.library.view();
  const { home, core: after } = setUp({}, []);
  for (const { winner } of view.resolutions)
    writeFiles(home, {
      [`${CLAUDE}/${winner!.name}/SKILL.md`]: readFileSync(winner!.path, 'utf8'),
    });
  const request = { agents: ['claude-code'], search: '', attentionOnly: true, page: 1 };
  const lost = (await after.agents.table(request)).counts.attention;
  expect(lost).toBeGreaterThan(20);
  expect(forecast).toMatchObject({ shown: 102, warnings: [{ count: lost }] });
});

test('the forecast names what a tool would reject, and what clashes', async () => {
  const { write, status } = setUp({ 'marked/SKILL.md': `\ufeff${skillText('marked')}` }, ['codex']);
  await write({ '.codex/skills/poem/SKILL.md': skillText('poem', 'My own.') });
  const { warnings } = (await status()).tools[0]!.forecast!;
  expect(warnings.map(({ summary, names }) => [say(summary), ...names])).toEqual([
    ['1 skill is not shown to the model.', 'marked'],
    ['1 skill clashes with another copy.', 'poem'],
  ]);
});

test('a sync refuses an outdated preview', async () => {
  const { delivery, id, status, write } = setUp();
  const { fingerprint } = (await status()).plan!;
  await write({ 'Team/memo/notes.md': 'More.' });
  await expect(delivery.sync([{ id, fingerprint }])).rejects.toMatchObject({
    code: 'plan-changed',
  });
});

test('keep in step waits until a file is at rest, and fills neither the changes nor the trash', async () => {
  const { core, delivery, home, write, text, lookTwice, files, actions } = await keptInStep({
    'memo/old/notes.md': 'Old.',
  });
  const listed = core.operations.recent().length;
  for (const draft of ['Hal', 'Half sav']) {
    await write({ 'Team/memo/SKILL.md': memo('First.', draft) });
    await delivery.keepInStep.look();
    expect(text(`${CLAUDE}/memo`)).toBe(memo('First.', 'Last.'));
  }
  rmSync(join(home, 'Team/memo/old'), { recursive: true });
  await write({ 'Team/memo/SKILL.md': memo('First.', 'Whole.'), 'Team/memo/old': 'Now a file.' });
  await lookTwice();
  expect(files(`${CLAUDE}/memo`)).toMatchObject(files('Team/memo'));
  expect(await actions()).toEqual({ memo: 'unchanged', poem: 'unchanged' });
  expect([core.operations.recent().length, await core.curation.listTrash()]).toEqual([listed, []]);

  const announced = vi.fn();
  core.topics.subscribe(announced);
  // A file that was only just written counts as changed for a tick of the disk's clock.
  await vi.waitFor(
    async () => {
      announced.mockClear();
      await lookTwice();
      await delivery.status();
      await delivery.stillThere();
      expect(announced).not.toHaveBeenCalled();
    },
    { timeout: 10_000 },
  );
});

test('keep in step holds back a broken override, and leaves an edit made in the tool', async () => {
  const { write, text, lookTwice, status, delivered } = await keptInStep();
  await write({
    'Team/memo/SKILL.md': '---\nname: mem',
    'Base/poem/SKILL.md': skillText('poem', 'Newer.'),
    [`${CLAUDE}/poem/SKILL.md`]: skillText('poem', 'Mine.'),
    'Team/plan/SKILL.md': skillText('plan'),
  });
  await lookTwice();
  expect(delivered()).toEqual(['memo', 'plan', 'poem']);
  expect(text(`${CLAUDE}/memo`)).toBe(memo('First.', 'Last.'));
  expect(text(`${CLAUDE}/poem`)).toContain('Mine.');
  const { held, edited } = await status();
  expect([held.map(say), edited]).toMatchObject([
    [expect.stringContaining('memo is held back')],
    [{ name: 'poem' }],
  ]);
});

test('keep in step changes nothing when a layer is missing, empty or off, or another stack is active', async () => {
  const { core, home, stack, files, lookTwice, changeLayer } = await keptInStep(
    skills('a', 'b', 'c', 'd'),
  );
  const before = files(CLAUDE);
  async function expectUntouched() {
    await core.library.refresh();
    await lookTwice();
    expect(files(CLAUDE)).toEqual(before);
  }
  renameSync(join(home, 'Team'), join(home, 'Away'));
  await expectUntouched();
  mkdirSync(join(home, 'Team'));
  await expectUntouched();
  changeLayer('Team', { enabled: false });
  await expectUntouched();
  changeLayer('Team', { enabled: true, source: { kind: 'folder', path: join(home, 'Away') } });
  core.stacks.save({ ...stack(), id: 'other', name: 'Other', layers: [] });
  core.stacks.activate('other');
  await expectUntouched();
  core.stacks.remove('default');
  await expectUntouched();
});

test('keep in step delivers the lower copy when an override is deleted', async () => {
  const { core, home, text, lookTwice, status } = await keptInStep(skills('plan'));
  rmSync(join(home, 'Team/memo'), { recursive: true });
  await core.library.refresh();
  await lookTwice();
  expect(text(`${CLAUDE}/memo`)).toBe(text('Base/memo'));
  expect((await status()).held).toEqual([]);
});

test('keep in step waits when a layer of overrides turns up empty, unless it was emptied in the app', async () => {
  const { core, delivery, home, at, text, lookTwice, status } = await keptInStep();
  renameSync(join(home, 'Team/memo'), join(home, 'away'));
  await core.library.refresh();
  await lookTwice();
  expect(text(`${CLAUDE}/memo`)).toBe(memo('First.', 'Last.'));
  expect((await status()).held.map(say)).toEqual([expect.stringContaining('Team has no skills')]);
  expect(await delivery.countBehind()).toBe(1);

  renameSync(join(home, 'away'), join(home, 'Team/memo'));
  await core.curation.change((steps) => steps.trash(at('Team/memo')));
  await lookTwice();
  expect(text(`${CLAUDE}/memo`)).toBe(text('Base/memo'));
});

test('keep in step does not remove what someone else published in its folder', async () => {
  const { core, home, stack, write, lookTwice, delivered, status } = await keptInStep();
  await write({ 'Ana/ode/SKILL.md': skillText('ode') });
  const layers = [newLayer('Ana', { kind: 'folder', path: join(home, 'Ana') })];
  await core.publish.apply({ stack: { ...stack(), layers }, folder: join(home, 'out') });
  renameSync(join(home, 'out/ode'), join(home, CLAUDE, 'ode'));
  core.stacks.switchSkills(['poem'], false);
  await lookTwice();
  expect(delivered()).toEqual(['memo', 'ode']);
  expect((await status()).held.map(say)).toEqual([expect.stringContaining('ode was copied there')]);
});

test('a layer that was always empty holds nothing up', async () => {
  const { core, home, stack, write, text, lookTwice } = await keptInStep();
  mkdirSync(join(home, 'Mine'));
  const mine = newLayer('Mine', { kind: 'folder', path: join(home, 'Mine') });
  core.stacks.save({ ...stack(), layers: [...stack().layers, mine] });
  await write({ 'Team/memo/SKILL.md': memo('New.', 'Last.') });
  await lookTwice();
  expect(text(`${CLAUDE}/memo`)).toBe(memo('New.', 'Last.'));
});

test('a published copy overrides any skill but the one that it came from, on a colleague’s computer too', async () => {
  const { core, home, stack, write } = setUp({}, []);
  const stackOf = (...folders: string[]) => ({
    ...stack(),
    layers: folders.map((name) => newLayer(name, { kind: 'folder', path: join(home, name) })),
  });
  const winnerIn = async (...folders: string[]) =>
    (await core.library.view(stackOf(...folders))).find('memo')?.winner?.layer;
  await write({ 'ana/skills/memo/SKILL.md': memo('Ana’s.', 'Last.') });
  for (const folder of ['ana/out', 'Shared', CLAUDE])
    await core.publish.apply({ stack: stackOf('ana/skills'), folder: join(home, folder) });
  expect(await winnerIn('Base', 'Shared')).toBe('Shared');
  expect(await winnerIn('ana/skills', 'Shared')).toBe('ana/skills');

  renameSync(join(home, 'ana'), join(home, 'bo'));
  expect(await winnerIn('bo/skills', 'bo/out')).toBe('bo/skills');
  expect(await winnerIn('bo/skills', CLAUDE)).toBe('bo/skills');
  const again = await core.publish.plan({
    stack: stackOf('bo/skills'),
    folder: join(home, 'Shared'),
  });
  expect(again.counts).toMatchObject({ unchanged: 1, update: 0 });
});

test.each(['SKILL.md', 'notes.md'])(
  'a delivered copy whose %s is not downloaded is not taken for edited',
  async (file) => {
    const { core, home, write, status } = await keptInStep({ 'memo/notes.md': 'Notes.' });
    rmSync(join(home, CLAUDE, 'memo', file));
    await write({ [`${CLAUDE}/memo/.${file}.icloud`]: 'stub' });
    for (const isOn of [true, false]) {
      core.stacks.switchSkills(['memo'], isOn);
      const { edited, plan } = await status();
      expect([edited, say(plan!.items[0]!.message!)]).toEqual([
        [],
        expect.stringContaining('not downloaded'),
      ]);
    }
  },
);

test('a ticked file of secrets is not lost in a merge, and its tick is for one stack', async () => {
  const { core, delivery, id, at, stack, sync, write, status } = setUp({ 'memo/.env': 'KEY=old' });
  delivery.change(id, { secrets: [{ skill: 'memo', file: '.env' }] });
  await sync();
  await write({ [`${CLAUDE}/memo/.env`]: 'KEY=new' });
  const request = { id, path: at(`${CLAUDE}/memo`) };
  await expect(delivery.previewBringBack(request)).rejects.toMatchObject({ code: 'bring-back' });

  delivery.change(id, { stack: stack().id });
  expect((await status()).destination.secrets).toHaveLength(1);
  core.stacks.save({ ...stack(), id: 'other', name: 'Other' });
  delivery.change(id, { stack: 'other' });
  expect((await status()).destination.secrets).toEqual([]);
});

test('two processes that keep one folder in step write it once, and a switch stays off', async () => {
  const { core, env, delivery, delivered, addAsLayer, stack } = await keptInStep();
  const nothing = async () => undefined;
  const other = createCore({ env, host: { open: nothing, reveal: nothing } });
  onTestFinished(() => other.close());
  addAsLayer();
  core.stacks.switchSkills(['poem'], false);
  const both = () => Promise.all([delivery, other.delivery].map((one) => one.keepInStep.look()));
  await both();
  await both();
  expect([delivered(), stack().block]).toEqual([['memo'], ['poem']]);
  expect(await core.curation.listTrash()).toHaveLength(1);
  for (const one of [delivery, other.delivery])
    expect((await one.status())[0]?.failure).toBeUndefined();
});

test('undoing a sync pauses keep in step, which would do it again', async () => {
  const { core, delivery, id, sync, lookTwice, delivered, status } = setUp();
  const { undo } = await sync();
  delivery.change(id, { keepInStep: 'on' });
  await core.operations.undo(undo);
  await lookTwice();
  expect([delivered(), (await status()).destination.keepInStep]).toEqual([[], 'paused']);
});

test('an edit in the tool is merged with the original’s own, and Undo restores both', async () => {
  const { core, delivery, id, at, sync, write, text, actions, files } = setUp({
    'memo/evals/triggers.json': '[]',
  });
  await sync();
  await write({
    'Team/memo/SKILL.md': memo('Ours.', 'Last.'),
    [`${CLAUDE}/memo/SKILL.md`]: memo('First.', 'Theirs.'),
    [`${CLAUDE}/memo/notes.md`]: 'New.',
  });
  const before = [files('Team'), files(CLAUDE)];
  const request = { id, path: at(`${CLAUDE}/memo`) };
  const { token, conflicts } = await delivery.previewBringBack(request);
  expect(conflicts).toEqual([]);
  const { undo } = await delivery.bringBack({ ...request, token, choices: [] });
  expect(text('Team/memo')).toBe(memo('Ours.', 'Theirs.'));
  expect(Object.keys(files('Team/memo')).join()).toMatch(/triggers.*notes/);
  expect((await actions()).memo).toBe('unchanged');
  await core.operations.undo(undo);
  expect([files('Team'), files(CLAUDE)]).toEqual(before);
});

test('edits to one line are a choice, and an edit can be discarded or kept', async () => {
  const { delivery, id, at, sync, write, text, status } = setUp();
  await sync();
  await write({
    'Team/memo/SKILL.md': memo('Ours.', 'Last.'),
    [`${CLAUDE}/memo/SKILL.md`]: memo('Theirs.', 'Last.'),
    [`${CLAUDE}/poem/SKILL.md`]: skillText('poem', 'Mine.'),
  });
  const request = { id, path: at(`${CLAUDE}/memo`) };
  expect((await delivery.previewBringBack(request)).conflicts).toHaveLength(1);
  await delivery.settleEdit({ ...request, how: 'discard' });
  await delivery.settleEdit({ id, path: at(`${CLAUDE}/poem`), how: 'keep' });
  expect(text(`${CLAUDE}/memo`)).toBe(memo('Ours.', 'Last.'));
  expect(text(`${CLAUDE}/poem`)).toContain('Mine.');
  expect((await status()).edited).toEqual([]);
});

test('the user’s own skill that is switched off is named, and can be taken out and put back', async () => {
  const { core, delivery, at, write, addAsLayer, delivered, stack } = setUp({}, []);
  await write({ [`${CLAUDE}/own/SKILL.md`]: skillText('own') });
  addAsLayer();
  core.stacks.switchSkills(['own', 'poem'], false);
  const [found, ...others] = await delivery.stillThere();
  expect([found, others]).toMatchObject([{ name: 'own', tools: ['Claude Code'] }, []]);
  await expect(delivery.takeOut(at('Base/poem'))).rejects.toMatchObject({
    code: 'skill-not-found',
  });
  const { undo } = await delivery.takeOut(found!.path);
  expect(delivered()).toEqual([]);
  await core.operations.undo(undo);
  expect([delivered(), stack().block.toSorted()]).toEqual([['own'], ['own', 'poem']]);
});

test('an original in the tool’s folder is named once its override differs, and makes way for it', async () => {
  const { core, delivery, home, at, write, stack, sync, text, actions } = setUp();
  const folder = newLayer('Claude', { kind: 'folder', path: join(home, CLAUDE) });
  await write({
    [`${CLAUDE}/own/SKILL.md`]: skillText('own'),
    'Team/own/SKILL.md': skillText('own').replaceAll('\n', '\r\n'),
  });
  core.stacks.save({ ...stack(), layers: [folder, ...stack().layers] });
  expect(await delivery.stillThere()).toEqual([]);

  await write({ 'Team/own/SKILL.md': skillText('own', 'Better.') });
  const path = at(`${CLAUDE}/own`);
  expect(await delivery.stillThere()).toEqual([
    { name: 'own', path, tools: ['Claude Code'], overriddenIn: 'Team' },
  ]);
  expect(await actions()).toMatchObject({ own: 'skip' });
  const takenOut = await delivery.takeOut(path);
  const synced = await sync();
  expect([text(`${CLAUDE}/own`), await delivery.stillThere()]).toEqual([text('Team/own'), []]);

  for (const { undo } of [synced, takenOut]) await core.operations.undo(undo);
  expect(text(`${CLAUDE}/own`)).toBe(skillText('own'));
});

/** The tool's folder is the lowest layer, and Team overrides the skill `own` there. */
async function withOverride() {
  const tested = setUp({ 'own/SKILL.md': skillText('own', 'Better.') });
  const { core, home, at, write, stack } = tested;
  await write({ [`${CLAUDE}/own/SKILL.md`]: skillText('own'), [`${CLAUDE}/own/run.sh`]: 'Run' });
  const folder = newLayer('Claude', { kind: 'folder', path: join(home, CLAUDE) });
  core.stacks.save({ ...stack(), layers: [folder, ...stack().layers] });
  return { ...tested, original: at(`${CLAUDE}/own`) };
}

test.each([
  ['run.sh', 'a folder'],
  ['run.sh', 'a link'],
  ['SKILL.md', 'a link'],
])('an original stays while its override’s %s links into it, if it is %s', async (file, kind) => {
  needs('symbolic links');
  const { core, delivery, home, original } = await withOverride();
  const [folder, link] = [join(home, CLAUDE, 'own'), join(home, 'Team/own', file)];
  if (kind === 'a link') {
    renameSync(folder, join(home, 'own'));
    symlinkSync(join(home, 'own'), folder);
  }
  rmSync(link, { force: true });
  symlinkSync(join(folder, file), link);
  await core.library.reload();
  await expect(delivery.takeOut(original)).rejects.toMatchObject({ code: 'linked-from' });
  expect(existsSync(link)).toBe(true);
});

test('an original is not named where no sync would bring its override', async () => {
  const { core, delivery, id, stack } = await withOverride();
  const { undo } = delivery.change(id, { part: { names: ['memo'], tags: [] } });
  expect(await delivery.stillThere()).toEqual([]);
  await core.operations.undo(undo);
  expect(await delivery.stillThere()).toMatchObject([{ name: 'own' }]);

  core.stacks.save({ ...stack(), id: 'other', name: 'Other', layers: stack().layers.slice(0, 1) });
  delivery.change(id, { stack: 'other' });
  expect(await delivery.stillThere()).toEqual([]);
});

test('a duplicate of a stack does not take the synced copies in a layer for its own', async () => {
  const { core, write, stack, sync, addAsLayer } = setUp();
  await write({ [`${CLAUDE}/own/SKILL.md`]: skillText('own') });
  addAsLayer();
  await sync();
  const onlyTool = { ...stack(), id: 'copy', name: 'Copy', layers: stack().layers.slice(-1) };
  const names = async () => (await core.library.view(onlyTool)).resolutions.map(({ name }) => name);
  expect(await names()).toEqual(['memo', 'own', 'poem']);
  core.stacks.save(onlyTool);
  expect(await names()).toEqual(['own']);
});

test('stopping takes the copies out, and one Undo brings back both them and the set-up', async () => {
  const { core, delivery, id, delivered, status } = await keptInStep();
  const { undo } = await delivery.forget(id, true);
  expect([delivered(), await delivery.status()]).toEqual([[], []]);
  await core.operations.undo(undo);
  expect([delivered(), (await status()).destination.keepInStep]).toEqual([['memo', 'poem'], 'on']);
});

test('a deleted skill comes back with its tags, though its copy in a layer left after it', async () => {
  const { core, at, addAsLayer, lookTwice, delivered } = await keptInStep();
  addAsLayer();
  core.curation.tags.change(['poem'], { add: ['fun'] });
  const { undo } = await core.curation.change((steps) => steps.trash(at('Base/poem')));
  await lookTwice();
  expect(delivered()).toEqual(['memo']);
  await core.operations.undo(undo);
  await lookTwice();
  expect([delivered(), core.curation.tags.shared(['poem'])]).toEqual([['memo', 'poem'], ['fun']]);
});

test('an override in the tool’s own layer takes the place of the delivered copy', async () => {
  const { core, at, addAsLayer, layer, winners, actions, files } = await keptInStep();
  addAsLayer();
  const before = files(CLAUDE);
  const { undo } = await core.curation.change((steps) =>
    steps.copy(at('Base/poem'), { layer: layer('Claude') }),
  );
  expect(await winners()).toEqual(['memo:Team', 'poem:Claude']);
  expect(await actions()).toEqual({ memo: 'unchanged', poem: 'unchanged' });
  await core.operations.undo(undo);
  expect(files(CLAUDE)).toEqual(before);
});

test('it counts the destinations that need the user', async () => {
  const { delivery, id, sync, write } = setUp();
  expect(await delivery.countBehind()).toBe(1);
  await sync();
  expect(await delivery.countBehind()).toBe(0);
  delivery.change(id, { keepInStep: 'on' });
  await write({ 'Team/memo/notes.md': 'Soon synced.' });
  expect(await delivery.countBehind()).toBe(0);
  await write({ [`${CLAUDE}/poem/notes.md`]: 'Edited.' });
  expect(await delivery.countBehind()).toBe(1);
});

test.each(['memo (conflicted copy 2026-01-02)', 'memo 2'])(
  'names the conflict copy %s in a tool’s folder, and syncs again once it is gone',
  async (folder) => {
    const { home, status, actions, write } = await keptInStep();
    await cp(join(home, CLAUDE, 'memo'), join(home, CLAUDE, folder), { recursive: true });
    await write({ 'Team/memo/SKILL.md': memo('Changed.', 'Last.') });
    expect((await status()).plan!.items[0]).toMatchObject({
      action: 'skip',
      message: { $message: 'publish.conflict-copy', values: { folder } },
    });
    rmSync(join(home, CLAUDE, folder), { recursive: true });
    expect(await actions()).toEqual({ memo: 'update', poem: 'unchanged' });
  },
);

test('skills inside a delivered copy are counted only in the layer that it came from', async () => {
  const { api, sync, addAsLayer, stack } = setUp({ 'memo/short/SKILL.md': skillText('short') });
  await sync();
  addAsLayer();
  const counts = new Map<string, number>();
  for (const layer of stack().layers) counts.set(layer.name, await api.stacks.innerSkills(layer));
  expect([...counts].filter(([, count]) => count > 0)).toEqual([['Team', 1]]);
});
