import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { say } from '../../../shared/messages/say.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { DAY_MS } from '../../../shared/usage/usage.ts';
import { daysAgo, writeConversation } from '../../../testing/agent-logs.ts';
import { skillText, writeFiles, type Files } from '../../../testing/folders.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { testUsage } from '../../../testing/test-usage.ts';

const passDays = (days: number) => vi.setSystemTime(Date.now() + days * DAY_MS);
afterEach(() => void vi.useRealTimers());

test('a skill is unused only once the logs, and its own time on offer, cover the period', async () => {
  const { home, core } = await testUsage();
  writeFiles(home, { '.agents/skills/plan/SKILL.md': skillText('plan') });
  const api = apiOf(core);
  async function unused() {
    await core.usage.read();
    return api.usage.unused({});
  }
  expect((await api.usage.unused({})).reason).toMatch(/^Read the logs/);
  expect((await unused()).reason).toMatch(/^No conversation/);
  writeConversation(home, 'codex', [{ say: 'Hi', at: daysAgo(10.5), loads: ['memo'] }]);
  expect(await unused()).toMatchObject({
    reason: expect.stringContaining('only 10 days'),
    skills: [],
  });

  writeConversation(home, 'codex', [{ say: 'Hi', at: daysAgo(45), loads: ['poem'] }]);
  expect(await unused()).toMatchObject({
    reason: null,
    coveredDays: 45,
    skills: [{ name: 'poem' }],
    tooNew: 1,
  });

  passDays(31);
  expect((await unused()).reason).toMatch(/no conversation from the last 30 days/);
  writeConversation(home, 'codex', [{ say: 'Hi', loads: ['memo'] }]);
  const { skills, tokens } = await unused();
  const names = skills.map(({ name }) => name);
  expect(names.sort()).toEqual(['plan', 'poem']);

  const before = await api.library.cost();
  await api.stacks.switchSkills({ names, on: false });
  expect(before.listing - (await api.library.cost()).listing).toBe(tokens);
  expect((await unused()).skills).toEqual([]);
  // Nothing looks at it while it is off, as when the app is closed.
  passDays(40);
  writeConversation(home, 'codex', [{ say: 'Hi', loads: ['memo'] }]);
  await api.stacks.switchSkills({ names: ['poem'], on: true });
  expect(await unused()).toMatchObject({ skills: [], tooNew: 1 });

  writeFiles(home, { '.codex/sessions/rollout.jsonl.zst': 'Damaged' });
  vi.useRealTimers();
  expect((await unused()).reason).toMatch(/rollout.jsonl.zst could not be read/);
});

test('the time that a skill spent in the trash does not make it unused', async () => {
  const { home, core } = await testUsage();
  const unused = async () => {
    writeConversation(home, 'codex', [{ say: 'Hi', loads: ['memo'] }]);
    await core.usage.read();
    return (await apiOf(core).usage.unused({})).skills.map(({ name }) => name);
  };
  writeConversation(home, 'codex', [{ say: 'Hi', at: daysAgo(1), loads: ['poem'] }]);
  await unused();
  await core.curation.change((steps) => steps.trash(join(home, 'Own/poem/SKILL.md')));
  passDays(35);
  const [trashed] = await core.curation.listTrash();
  await core.curation.change((steps) => steps.putBack(trashed!.id));
  expect(await unused()).toEqual([]);
  passDays(31);
  expect(await unused()).toEqual(['poem']);
});

test('a skill is unused only if a tool that was used has had it for the period', async () => {
  const { home, core } = await testUsage();
  writeFiles(home, {
    '.claude/skills/memo/SKILL.md': skillText('memo'),
    '.gemini/skills/plan/SKILL.md': skillText('plan'),
    'project/.claude/skills/local/SKILL.md': skillText('local'),
  });
  const stack = core.stacks.active();
  const project = newLayer('Project', {
    kind: 'folder',
    path: join(home, 'project/.claude/skills'),
  });
  core.stacks.save({ ...stack, layers: [...stack.layers, project] });
  passDays(31);
  for (const days of [45, 1])
    writeConversation(home, 'claude-code', [{ say: 'Hi', at: daysAgo(days) }]);
  await core.usage.read();
  const { skills, notInTools } = await core.usage.unused(30);
  expect([skills.map(({ name }) => name).sort(), notInTools]).toEqual([['local', 'memo'], 2]);
});

test('a skill that was switched off in the period is not called unused after a rename', async () => {
  const { home, core } = await testUsage();
  writeConversation(home, 'codex', [
    { say: 'Hi', at: daysAgo(60), loads: ['memo', 'plan'] },
    { say: 'Hi', at: daysAgo(1) },
  ]);
  await core.usage.read();
  const unused = async () => (await core.usage.unused(30)).skills.map(({ name }) => name);
  for (const block of [['memo'], []]) {
    core.stacks.save({ ...core.stacks.active(), block });
    expect(await unused()).toEqual(['plan']);
  }
  const { undo } = await core.curation.change((steps) =>
    steps.rename(join(home, 'Own/memo/SKILL.md'), 'note'),
  );
  expect(await unused()).toEqual(['plan']);
  await core.operations.undo(undo);
  expect(await unused()).toEqual(['plan']);
});

test('counts outlast the logs, and the period has no hole that an agent may have made', async () => {
  const { home, core, uses } = await testUsage();
  const coveredDays = async () => (await core.usage.read()).covered?.days;
  writeConversation(home, 'codex', [{ say: 'Hi', at: daysAgo(200) }]);
  const old = writeConversation(home, 'claude-code', [
    { say: 'Hi', at: daysAgo(40), loads: ['memo'] },
  ]);
  expect(await coveredDays()).toBe(40);

  rmSync(old);
  passDays(20);
  expect(await coveredDays()).toBe(60);
  expect(await uses()).toEqual({ memo: 1 });
  passDays(35);
  expect(await coveredDays()).toBe(30);

  writeFiles(home, {
    '.gemini/settings.json': '{"general": {"sessionRetention": {"maxAge": "1w"}}}',
  });
  writeConversation(home, 'gemini-cli', [{ say: 'Hi', at: daysAgo(90) }]);
  passDays(8);
  expect(await coveredDays()).toBe(7);
});

test('uses follow a rename and its Undo, and a new skill with the old name starts afresh', async () => {
  const { home, core, uses } = await testUsage();
  const rename = (from: string, to: string) =>
    core.curation.change((steps) => steps.rename(join(home, 'Own', from, 'SKILL.md'), to));
  writeFiles(join(home, 'Own'), { 'verse/SKILL.md': skillText('sonnet') });
  await core.library.reload();
  writeConversation(home, 'claude-code', [
    { say: 'Hi', at: daysAgo(2), loads: ['memo', 'kit:memo', 'verse', 'kit:other'] },
  ]);
  const others = { sonnet: 1, 'kit:other': 1 };
  expect(await uses()).toEqual({ memo: 2, ...others });

  const { undo } = await rename('memo', 'note');
  expect(await uses()).toEqual({ note: 2, ...others });
  await core.operations.undo(undo);
  expect(await uses()).toEqual({ memo: 2, ...others });

  await rename('memo', 'note');
  writeConversation(home, 'codex', [{ say: 'Hi', at: Date.now() + 60_000, loads: ['memo'] }]);
  expect(await uses()).toEqual({ note: 3, ...others });
  expect((await core.usage.skill('note')).otherNames).toEqual(['kit:memo', 'memo']);
  await rename('plan', 'memo');
  expect(await uses()).toEqual({ note: 2, memo: 1, ...others });
});

test.each(['Undo', 'more renames'])(
  'a skill that had another’s name for a while, until %s, keeps none of its uses',
  async (way) => {
    const { home, core, uses } = await testUsage();
    const rename = (from: string, to: string) =>
      core.curation.change((steps) => steps.rename(join(home, 'Own', from, 'SKILL.md'), to));
    writeConversation(home, 'claude-code', [{ say: 'Hi', at: daysAgo(2), loads: ['memo'] }]);
    const aside = await rename('memo', 'old-memo');
    const inPlace = await rename('plan', 'memo');
    expect(await uses()).toEqual({ 'old-memo': 1 });

    await (way === 'Undo' ? core.operations.undo(inPlace.undo) : rename('memo', 'plan'));
    await (way === 'Undo' ? core.operations.undo(aside.undo) : rename('old-memo', 'memo'));
    expect(await uses()).toEqual({ memo: 1 });
    await rename('memo', 'note');
    expect(await uses()).toEqual({ note: 1 });
  },
);

test.each(['sonnet', 'ode'])(
  'uses under a folder’s name stay when the folder is renamed to %s',
  async (name) => {
    const { home, core, uses } = await testUsage();
    writeFiles(join(home, 'Own'), { 'verse/SKILL.md': skillText('sonnet') });
    await core.library.reload();
    writeConversation(home, 'claude-code', [{ say: 'Hi', at: daysAgo(2), loads: ['verse'] }]);
    const { undo } = await core.curation.change((steps) =>
      steps.rename(join(home, 'Own/verse/SKILL.md'), name),
    );
    expect(await uses()).toEqual({ [name]: 1 });
    await core.operations.undo(undo);
    expect(await uses()).toEqual({ sonnet: 1 });
  },
);

test.each([false, true])(
  'the skill that is kept gets its duplicate’s uses, until an Undo (renamed meanwhile: %s)',
  async (isRenamed) => {
    const { home, core, uses } = await testUsage();
    const api = apiOf(core);
    writeConversation(home, 'claude-code', [{ say: 'Hi', at: daysAgo(2), loads: ['plan'] }]);
    const [path, other] = [join(home, 'Own/memo/SKILL.md'), join(home, 'Own/plan/SKILL.md')];
    const { token } = await api.attention.planKeep({ path, others: [other] });
    const { undo } = await api.attention.keep({ path, others: [other], token });
    expect(await uses()).toEqual({ memo: 1 });
    if (isRenamed) {
      await core.curation.change((steps) => steps.rename(path, 'note'));
      expect(await uses()).toEqual({ note: 1 });
    }
    await core.operations.undo(undo);
    expect([readFileSync(other, 'utf8'), await uses()]).toEqual([skillText('plan'), { plan: 1 }]);
  },
);

/** Skills of which `plan` is a duplicate of `memo`, with one use under each of the `logged` names. */
async function withDuplicate(logged: string[], files: Files = {}) {
  const tested = await testUsage();
  const { home, core } = tested;
  const api = apiOf(core);
  const at = (folder: string) => join(home, 'Own', folder, 'SKILL.md');
  writeFiles(join(home, 'Own'), files);
  await core.library.reload();
  writeConversation(home, 'claude-code', [{ say: 'Hi', at: daysAgo(2), loads: logged }]);
  return {
    ...tested,
    rename: (from: string, to: string) =>
      core.curation.change((steps) => steps.rename(at(from), to)),
    keep: async (kept: string, other: string) => {
      const request = { path: at(kept), others: [at(other)] };
      const { token } = await api.attention.planKeep(request);
      await api.attention.keep({ ...request, token });
    },
  };
}

test('a duplicate that is put back has its uses again, under every name and after a rename', async () => {
  const { core, uses, rename, keep } = await withDuplicate(['plan']);
  await rename('plan', 'draft');
  await keep('memo', 'draft');
  expect(await uses()).toEqual({ memo: 1 });
  const [trashed] = await core.curation.listTrash();
  await core.curation.change((steps) => steps.putBack(trashed!.id));
  expect(await uses()).toEqual({ draft: 1 });
});

test('a duplicate that is put back and renamed keeps its uses', async () => {
  const { core, uses, rename, keep } = await withDuplicate(['plan']);
  await keep('memo', 'plan');
  const [trashed] = await core.curation.listTrash();
  await core.curation.change((steps) => steps.putBack(trashed!.id));
  await rename('plan', 'draft');
  expect(await uses()).toEqual({ draft: 1 });
});

test('the skill that is kept gets the uses under its duplicate’s folder’s name', async () => {
  const { uses, keep } = await withDuplicate(['verse'], { 'verse/SKILL.md': skillText('sonnet') });
  await keep('memo', 'verse');
  expect(await uses()).toEqual({ memo: 1 });
});

test('a skill that is kept loses no uses to a copy of it that was renamed before', async () => {
  const { uses, rename, keep } = await withDuplicate(['memo'], {
    'second/SKILL.md': skillText('memo'),
  });
  await rename('second', 'note');
  await keep('memo', 'plan');
  expect(await uses()).toEqual({ memo: 1 });
});

test('uses under a folder’s name stay with a skill that is still in such a folder', async () => {
  const { uses, rename } = await withDuplicate(['verse'], {
    'verse/SKILL.md': skillText('sonnet'),
    'more/verse/SKILL.md': skillText('sonnet'),
  });
  await rename('more/verse', 'ode');
  expect(await uses()).toEqual({ sonnet: 1 });
});

test('a skill’s uses come by week, from the first log on', async () => {
  const { home, core } = await testUsage();
  vi.setSystemTime(new Date(2026, 3, 8, 12));
  const on = (month: number, day: number, hour: number) =>
    new Date(2026, month, day, hour).getTime();
  writeConversation(home, 'codex', [
    { say: 'Sunday', at: on(2, 22, 23), loads: ['memo'] },
    { say: 'Monday', at: on(2, 23, 0), calls: 'memo' },
  ]);
  writeConversation(home, 'opencode', [{ say: 'Hi', at: on(2, 29, 23), loads: ['memo'] }]);
  await core.usage.read();
  expect((await core.usage.skill('memo')).weeks).toEqual([
    { start: on(2, 16, 0), uses: 1, chosen: 1, called: 0, byAgent: { codex: 1 } },
    { start: on(2, 23, 0), uses: 2, chosen: 1, called: 1, byAgent: { codex: 1, opencode: 1 } },
    { start: on(2, 30, 0), uses: 0, chosen: 0, called: 0, byAgent: {} },
    { start: on(3, 6, 0), uses: 0, chosen: 0, called: 0, byAgent: {} },
  ]);
});

test('a message that is marked and kept becomes a trigger case', async () => {
  const { home, core } = await testUsage();
  const { usage } = apiOf(core);
  const path = writeConversation(home, 'claude-code', [
    { say: 'Take the minutes' },
    { say: '', calls: 'memo' },
    { say: 'Tidy <b>my</b> files', loads: ['memo'] },
    { say: 'Write to Kim Lee', loads: ['memo'] },
  ]);
  await usage.read();
  const page = async (kind: 'loaded' | 'missed', offset = 0) =>
    (await usage.messages({ name: 'memo', kind, offset, limit: 1 })).messages[0]!;
  const [right, wrong, missed] = [
    await page('loaded'),
    await page('loaded', 1),
    await page('missed'),
  ];
  expect([right.isFollowUp, missed.isFollowUp]).toEqual([true, false]);

  await usage.mark({ id: wrong.id, verdict: 'wrong' });
  expect(await page('loaded', 1)).toMatchObject({ verdict: 'wrong', isKept: false });
  await usage.keep({ name: 'memo', id: wrong.id, verdict: 'wrong' });
  await usage.keep({ name: 'memo', id: wrong.id, verdict: 'wrong' });
  await usage.keep({ name: 'memo', id: right.id, verdict: 'right', text: 'Write to the board' });
  const { undo } = await usage.keep({ name: 'memo', id: missed.id, verdict: 'wrong' });
  expect(JSON.parse(readFileSync(join(home, 'Own/memo/evals/triggers.json'), 'utf8'))).toEqual([
    { query: 'Tidy <b>my</b> files', should_trigger: false },
    { query: 'Write to the board', should_trigger: true },
    { query: 'Take the minutes', should_trigger: true },
  ]);
  expect((await page('missed')).isKept).toBe(true);
  await core.operations.undo(undo!);
  expect((await page('missed')).isKept).toBe(false);

  writeFileSync(path, '\n');
  await expect(usage.keep({ name: 'memo', id: missed.id, verdict: 'wrong' })).rejects.toThrow(
    'no longer has this message',
  );
});

test('a team’s files hold counts alone, and add up with each computer once', async () => {
  const [one, other] = [await testUsage(), await testUsage()];
  async function exported({ core, home }: typeof one, name: string, loads: string[]) {
    writeConversation(home, 'codex', [{ say: 'Private', at: daysAgo(1), loads }]);
    await core.usage.read();
    return new File([(await core.usage.exportCounts({})).text], name);
  }
  const early = await exported(one, 'early.json', ['memo', 'secret-skill']);
  const late = await exported(one, 'late.json', ['memo']);
  const text = await (await exported(other, 'other.json', ['memo', 'plan'])).text();
  expect(await early.text()).not.toMatch(/Private|secret-skill|home|jsonl/);

  const { files, leftOut, skills } = await one.core.usage.merge([
    late,
    early,
    new File([Buffer.from(`\uFEFF${text}`, 'utf16le')], 'other.json'),
    new File([text.slice(0, 200)], 'cut.json'),
    new File([text.replace('"uses": 1', '"uses": -1')], 'edited.json'),
    new File([text.replace('"version": 1', '"version": 2')], 'newer.json'),
    new File(['[]'], 'list.json'),
    new File([text.replace('"plan"', '"memo"')], 'twice.json'),
    late,
  ]);
  expect(files.map(({ name, uses }) => [name, uses])).toEqual([
    ['late.json', 2],
    ['other.json', 2],
  ]);
  expect(skills).toMatchObject([
    { name: 'memo', uses: 3, people: 2, byAgent: { codex: 3 } },
    { name: 'plan', uses: 1, people: 1, installed: 2 },
    { name: 'poem', uses: 0, people: 0, lastUsed: null },
  ]);
  expect(leftOut.map(({ reason }) => say(reason))).toEqual(
    [
      'cut short',
      'skills.0.uses',
      'newer Skillstack',
      'not a file of usage',
      'The value of skills in',
      'same computer as late.json',
      'same computer as late.json',
    ].map((part) => expect.stringContaining(part)),
  );
});
