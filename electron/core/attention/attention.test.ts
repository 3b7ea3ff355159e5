import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { encodeText } from '../../../shared/skill/text-file.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import { needs } from '../../../testing/abilities.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { testLibrary } from '../../../testing/test-library.ts';
import { memo, testUpdates } from '../../../testing/test-updates.ts';
import { createCore } from '../create-core.ts';

const MEMO = 'Turns rough notes into a memo for the board. Use when asked for a write-up.';
const STEPS = `Lead with the decision that the reader has to make, in one sentence.
Give at most three reasons, the strongest first, each with a figure if there is one.
Name the options that were turned down and say briefly why they lost.
End with who does what by which date. Keep the whole memo to one page.
Leave out greetings, thanks and the history of how the work was done.
`;
const EDITED = STEPS.replace('one page', 'two pages');
const OTHER = 'Ask for the agenda first. List each vote with its result, and who was absent.\n';

const skill = (name: string, description = MEMO, body = STEPS): Files => ({
  [`${name}/SKILL.md`]: skillText(name, description, body),
});
/** A skill that is like no other. */
const plain = (name: string, body = `Do ${name} with care.\n`) =>
  skill(name, `Handles ${name}. Use when asked about ${name}.`, body);

function setUp(layers: Record<string, Files>) {
  const library = testLibrary(layers);
  const { core, api, at } = library;
  const findings = () => core.attention.findings();
  const plan = (kept: string, ...others: string[]) =>
    api.attention.planKeep({ path: at(kept), others: others.map(at) });
  return {
    ...library,
    findings,
    plan,
    listed: async () =>
      (await findings()).map(({ kind, skills }) =>
        [kind, ...skills.map(({ name }) => name)].join(' '),
      ),
    dismissFirst: async () => api.attention.dismiss({ id: (await findings())[0]!.id }),
    keep: async (kept: string, ...others: string[]) =>
      api.attention.keep({
        path: at(kept),
        others: others.map(at),
        token: (await plan(kept, ...others)).token,
      }),
  };
}

test('every kind is in one list, most urgent first, and every count is of that list', async () => {
  const { api, at, home, listed, save } = setUp({
    Team: { ...plain('letter'), ...plain('fine') },
    Mine: {
      ...skill('memo'),
      ...skill('old-memo', MEMO, EDITED),
      ...skill('minutes', 'Records what a meeting decided, with votes and owners.', OTHER),
      ...skill('recap', 'Records what a meeting decided, with owners.', 'Be brief.\n'),
      ...plain('later', 'TODO\n'),
      ...plain('chart', 'Read [the guide](references/guide.md) first.\n'),
      'chart/SKILL (conflicted copy 2026-03-01).md': 'Other words.',
      'bad/SKILL.md': 'No frontmatter.',
      'misnamed/SKILL.md': skillText('poem', 'Writes poems in rhyme.', 'Rhyme.\n'),
    },
    Gone: {},
  });
  await api.teams.overrides.create({ path: at('Team/letter'), layer: 'Mine' });
  await save(at('Team/letter'), skillText('letter', 'Writes letters by hand.', 'Sign it.\n'));
  rmSync(join(home, 'Gone'), { recursive: true });
  await api.library.reload();

  expect(await listed()).toEqual([
    'layer',
    'broken bad',
    'conflict-copy chart',
    'duplicate memo old-memo',
    'similar minutes recap',
    'stub later',
    'stale-override letter',
    'missing-file chart',
    'warning poem',
  ]);
  const { total, layers } = await api.attention.count();
  expect([total, ...layers.map((layer) => layer.total)]).toEqual([9, 0, 8, 1]);
  expect((await api.attention.list({})).total).toBe(9);
  expect((await api.attention.list({ layer: 'Mine' })).total).toBe(8);
  expect((await api.attention.list({ skill: 'memo' })).total).toBe(1);
  expect(await api.attention.ofSkill({ path: at('Mine/chart') })).toMatchObject([
    { kind: 'conflict-copy' },
    { skills: [{ notes: [{ key: 'references/guide.md', line: 6 }] }] },
  ]);
});

test('a skill that is switched off needs no attention, and one called by hand competes with none', async () => {
  const { api, listed } = setUp({
    Team: {
      ...skill('memo'),
      ...skill('twin'),
      'bad/SKILL.md': '',
      'manual/SKILL.md': `---\nname: manual\ndescription: ${MEMO}\ndisable-model-invocation: true\n---\n${OTHER}`,
    },
  });
  await api.stacks.switchSkills({ names: ['twin', 'bad'], on: false });
  expect(await listed()).toEqual([]);
});

test('a copy that was saved with other line ends and another encoding is the same', async () => {
  const text = skillText('twin', MEMO, STEPS).replaceAll('\n', '\r\n');
  const { findings, plan } = setUp({
    Team: { ...skill('memo'), 'twin/SKILL.md': encodeText(text, 'utf-16le') },
  });
  expect((await findings())[0]?.message.$message).toBe('attention.duplicate.same');
  expect((await plan('Team/memo', 'Team/twin')).others[0]?.differences).toEqual([]);
});

test('a fault that many skills of a layer have is one finding, and each skill still has its own', async () => {
  const names = Array.from({ length: 10 }, (_, index) => `task${index}`);
  const { api, at, findings, dismissFirst } = setUp({
    Team: Object.assign({}, ...names.map((name) => plain(name, 'See references/more.md.\n'))),
  });
  expect((await findings()).map(({ skills }) => skills.length)).toEqual([10]);
  expect(await api.attention.ofSkill({ path: at('Team/task3') })).toMatchObject([
    { skillCount: 1 },
  ]);
  await dismissFirst();
  expect(await findings()).toEqual([]);
});

test('among skills that follow one pattern, each for its own subject, only the real copy is found', async () => {
  const made = (name: string, region: string) =>
    skill(
      name,
      `Reports the monthly sales figures of ${region}.`,
      `${STEPS}Add what ${region} sold.\n`.repeat(2) + `Ask ${region} staff.`,
    );
  const regions = ['asia', 'africa', 'europe'];
  const { listed } = setUp({
    Team: Object.assign(
      made('old-report', 'asia'),
      ...regions.map((one) => made(`${one}-report`, one)),
    ),
  });
  expect(await listed()).toEqual(['duplicate asia-report old-report']);
});

test('a missing file is followed through the app’s changes, Undo and outside edits', async () => {
  const { api, at, home, listed } = setUp({ Team: plain('chart', 'See references/guide.md.\n') });
  expect(await listed()).toEqual(['missing-file chart']);
  const files = [{ path: 'references/guide.md', base64: 'aGk=' }];
  const { undo } = await api.authoring.addFiles({ path: at('Team/chart'), files });
  expect(await listed()).toEqual([]);
  await api.authoring.undo({ undo });
  expect(await listed()).toEqual(['missing-file chart']);
  writeFiles(join(home, 'Team/chart'), { 'references/.guide.md.icloud': 'Not downloaded.' });
  await api.library.reload();
  expect(await listed()).toEqual([]);
});

test('keeping one sends the other to the trash, switches off a read-only one, and has one Undo', async () => {
  const { api, changeLayer, files, keep, listed, stack } = setUp({
    Shared: skill('board-memo'),
    Mine: { ...skill('memo'), ...skill('twin') },
  });
  changeLayer('Shared', { readOnly: true });
  const before = [files('Shared'), files('Mine')];
  const { undo } = await keep('Mine/memo', 'Mine/twin', 'Shared/board-memo');
  expect(await api.authoring.trash()).toMatchObject([{ name: 'twin' }]);
  expect([stack().block, files('Shared'), await listed()]).toEqual([['board-memo'], before[0], []]);

  await api.authoring.undo({ undo });
  expect([files('Shared'), files('Mine')]).toEqual(before);
  expect(await listed()).toEqual(['duplicate board-memo memo twin']);
});

test('a skill is switched off where the trash would uncover a copy, or break the kept one', async () => {
  const { link, plan } = setUp({
    Team: plain('twin'),
    Mine: { ...skill('memo'), ...skill('twin'), ...skill('source'), 'source/forms/a.md': 'A' },
  });
  link('Mine/memo/forms', 'Mine/source/forms');
  const { others } = await plan('Mine/memo', 'Mine/twin', 'Mine/source');
  expect(others.map(({ stays }) => stays)).toEqual(['copy-below', 'holds-others']);
});

test('a duplicate is switched off if the kept skill’s SKILL.md is a link into it', async () => {
  needs('symbolic links');
  const { core, at, home, plan } = setUp({
    Mine: { ...skill('twin'), 'twin/memo.md': skillText('memo', MEMO, STEPS) },
  });
  mkdirSync(join(home, 'Mine/memo'));
  symlinkSync(join(home, 'Mine/twin/memo.md'), at('Mine/memo'));
  await core.library.reload();
  expect((await plan('Mine/memo', 'Mine/twin')).others).toMatchObject([{ stays: 'holds-others' }]);
});

test('a duplicate stays where another stack would be left with neither skill', async () => {
  const { core, keep, listed, plan, at } = setUp({ Team: skill('twin'), Mine: skill('memo') });
  const { layers, ...active } = core.stacks.active();
  const staysWith = async (other: Partial<Stack>) => {
    core.stacks.save({ ...active, layers, id: 'other', name: 'Other', ...other });
    return (await plan('Mine/memo', 'Team/twin')).others[0]?.stays;
  };
  expect(await staysWith({})).toBeNull();
  expect(await staysWith({ block: ['memo', 'twin'] })).toBeNull();
  expect(await staysWith({ block: ['memo'] })).toBe('other-stack');
  expect(await staysWith({ layers: layers.slice(0, 1) })).toBe('other-stack');
  await keep('Mine/memo', 'Team/twin');
  expect(await listed()).toEqual([]);
  const other = await core.library.view(core.stacks.get('other'));
  expect([other.find('twin')?.winner?.path, other.hiddenBy('twin')]).toEqual([
    at('Team/twin'),
    null,
  ]);
});

test('the plan names all that only the other has, and is void once anything changes', async () => {
  const { api, at, home, plan } = setUp({
    Team: {
      ...skill('memo'),
      'memo/extra.md': 'Only the kept one has this.',
      ...skill('twin', `${MEMO} Also for briefs.`),
      'twin/.env': 'KEY=made-up',
      'twin/notes.md': 'Mine.',
    },
  });
  const { others, token } = await plan('Team/memo', 'Team/twin');
  expect(others[0]?.differences).toEqual([
    { path: '.env', change: 'added' },
    { path: 'SKILL.md', change: 'changed' },
    { path: 'notes.md', change: 'added' },
  ]);
  writeFileSync(join(home, 'Team/twin/notes.md'), 'Written meanwhile.');
  await expect(
    api.attention.keep({ path: at('Team/memo'), others: [at('Team/twin')], token }),
  ).rejects.toMatchObject({ data: { code: 'changed-on-disk' } });
  expect(existsSync(at('Team/twin'))).toBe(true);
});

test.each([false, true])(
  'two windows cannot each keep another of two (read-only: %s)',
  async (readOnly) => {
    const { api, at, changeLayer, core, plan } = setUp({ Team: { ...skill('a'), ...skill('b') } });
    changeLayer('Team', { readOnly });
    const requests = [];
    for (const [kept, other] of [
      ['Team/a', 'Team/b'],
      ['Team/b', 'Team/a'],
    ] as const)
      requests.push({
        path: at(kept),
        others: [at(other)],
        token: (await plan(kept, other)).token,
      });
    await Promise.allSettled(requests.map((request) => api.attention.keep(request)));
    expect((await core.library.loader().list()).map(({ name }) => name)).toEqual(['a']);
  },
);

test('“these differ” follows a rename and the trash, quiets the editor, and can be taken back', async () => {
  const { api, at, dismissFirst, listed } = setUp({
    Team: { ...skill('memo'), ...skill('twin', MEMO, EDITED) },
  });
  const hints = async () =>
    (await api.editor.hints({ path: at('Team/memo') })).map(({ code }) => code);
  expect(await hints()).toEqual(['similar-description']);
  const { undo } = await dismissFirst();
  expect([await listed(), await hints()]).toEqual([[], []]);
  await api.authoring.undo({ undo });
  expect(await listed()).toEqual(['duplicate memo twin']);

  await dismissFirst();
  await api.authoring.rename({ path: at('Team/twin'), name: 'brief' });
  await api.authoring.delete({ paths: [at('Team/brief')] });
  expect(await api.attention.dismissed()).toEqual([]);
  await api.authoring.putBack({ id: (await api.authoring.trash())[0]!.id });
  expect(await listed()).toEqual([]);

  const [dismissed] = await api.attention.dismissed();
  expect(dismissed?.names).toEqual(['brief', 'memo']);
  await api.attention.takeBack({ id: dismissed!.id });
  expect(await listed()).toEqual(['duplicate brief memo']);
});

test('a finding that is dismissed twice at once is listed again in one step', async () => {
  const { core, listed } = setUp({ Team: { ...skill('memo'), ...skill('twin', MEMO, EDITED) } });
  const { id } = (await core.attention.findings())[0]!;
  await Promise.all([core.attention.dismiss(id), core.attention.dismiss(id)]);
  const dismissed = await core.attention.dismissed();
  expect(dismissed).toHaveLength(1);
  core.attention.takeBack(dismissed[0]!.id);
  expect(await listed()).toEqual(['duplicate memo twin']);
});

test('a dismissed pair outlasts an edit, and returns when it becomes the same or gains a third', async () => {
  const { api, at, dismissFirst, listed, save } = setUp({
    Team: { ...skill('memo'), ...skill('twin', MEMO, EDITED) },
  });
  await dismissFirst();
  await save(at('Team/twin'), skillText('twin', MEMO, `${EDITED}Sign it.\n`));
  expect(await listed()).toEqual([]);
  const { undo } = await api.authoring.copy({ path: at('Team/twin'), name: 'third' });
  expect(await listed()).toEqual(['duplicate memo third twin']);
  await api.authoring.undo({ undo });
  await save(at('Team/twin'), skillText('twin', MEMO, STEPS));
  expect(await listed()).toEqual(['duplicate memo twin']);
});

test('a skill that was left as it is returns only with a new fault', async () => {
  const { at, dismissFirst, listed, save } = setUp({
    Team: plain('chart', 'See references/a.md.\n'),
  });
  const text = readFileSync(at('Team/chart'), 'utf8');
  await dismissFirst();
  await save(at('Team/chart'), `${text}Be brief.\n`);
  expect(await listed()).toEqual([]);
  await save(at('Team/chart'), `${text}See references/b.md.\n`);
  expect(await listed()).toEqual(['missing-file chart']);
});

test('a new skill is unfinished until its template has been filled in', async () => {
  const { api, at, layer, listed, save } = setUp({ Team: {} });
  const made = { layer: layer('Team'), name: 'memo', description: MEMO };
  await api.authoring.createFromTemplate({ ...made, template: 'steps' });
  expect(await listed()).toEqual(['stub memo']);
  await save(at('Team/memo'), skillText('memo', MEMO, STEPS));
  expect(await listed()).toEqual([]);
});

test('an update is listed from the check that finds it until it is taken', async () => {
  const { core, add, publish, check } = testUpdates();
  const kinds = async () => (await core.attention.findings()).map(({ kind }) => kind);
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  expect(await kinds()).not.toContain('update');
  await check();
  expect(await kinds()).toContain('update');
  await core.updates.updateAll();
  expect(await kinds()).not.toContain('update');
});

test('the list has what another process found or dismissed', async () => {
  const { core, add, publish } = testUpdates();
  const other = createCore({ env: core.env, host: { reveal: vi.fn(), open: vi.fn() } });
  onTestFinished(() => other.close());
  const updates = async () =>
    (await core.attention.findings()).filter(({ kind }) => kind === 'update');
  await add({ 'SKILL.md': memo() });
  publish({ 'SKILL.md': memo({ last: 'Theirs' }) });
  expect(await updates()).toEqual([]);
  await other.updates.check();
  const [found] = await updates();
  expect(found?.skills).toMatchObject([{ name: 'memo' }]);
  await other.attention.dismiss(found?.id ?? '');
  expect(await updates()).toEqual([]);
});

test('skills from outside are set against the library by the same rules', async () => {
  const { core } = setUp({ Team: { ...skill('memo'), ...plain('poem') } });
  const found = await core.attention.overlap([
    skillText('memo', MEMO, STEPS),
    skillText('brief', 'Makes a one-page brief.', EDITED),
    skillText('brief', MEMO, OTHER),
    skillText('votes', 'Counts votes.', OTHER),
    'Not a skill.',
  ]);
  expect(found.map((each) => each.map(({ kind, name }) => `${kind} ${name}`))).toEqual([
    ['same-name memo'],
    ['duplicate memo'],
    ['similar memo'],
    [],
    [],
  ]);
  expect(inEnglish(found[0]?.[0]?.message)).toBe(
    'You already have “memo”, with the same instructions.',
  );
});

test('only a file that changed is read again, in this process or the next', async () => {
  // Long enough for the work to go to a thread.
  const long = `${STEPS}${'A line of filler.\n'.repeat(4000)}`;
  const { core, env, at, findings, home } = setUp({
    Team: { ...skill('memo', MEMO, long), ...skill('twin', MEMO, long), ...plain('poem') },
  });
  // A file that has only just been written has no lasting stamp.
  const stamps = async () => {
    await core.library.reload();
    return (await core.library.view()).resolutions.map(
      ({ winner }) => winner?.stamp.split(':').length,
    );
  };
  await expect.poll(stamps).toEqual([4, 4, 4]);
  const first = await findings();
  expect(first).toHaveLength(1);

  const next = createCore({ env, host: core.host });
  const read = vi.spyOn((await next.library.view()).layers[0]!.backend, 'read');
  expect(await next.attention.findings()).toEqual(first);
  expect(read).not.toHaveBeenCalled();
  writeFiles(join(home, 'Team'), plain('poem', 'TBD\n'));
  await next.library.reload();
  read.mockClear();
  expect((await next.attention.findings())[1]?.skills[0]?.path).toBe(at('Team/poem'));
  expect(read.mock.calls).toEqual([[['poem/SKILL.md']]]);
  await next.close();
});
