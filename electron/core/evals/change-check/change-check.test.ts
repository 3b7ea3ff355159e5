import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { CheckRequestInput } from '../../../../shared/evals/change-check/request.ts';
import { mergeShards } from '../../../../shared/evals/merge.ts';
import { summariseRun } from '../../../../shared/evals/summary.ts';
import { describeCount } from '../../../../shared/evals/wording.ts';
import { verbatim } from '../../../../shared/messages/message.ts';
import { say } from '../../../../shared/messages/say.ts';
import { skillText, writeFiles, type Files } from '../../../../testing/folders.ts';
import type { MockScript } from '../../../../testing/mock-model.ts';
import { installStandInAgent } from '../../../../testing/stand-in-agent.ts';
import { byTopic, OFFICE, topicSkill } from '../../../../testing/topic-model.ts';
import { testRuns } from '../../../../testing/test-run.ts';

const WIDE = skillText('email', 'For: mail, letter, post, feed.');

async function testChecks(
  layers: Record<string, Files> = { Base: OFFICE },
  script: MockScript = byTopic,
) {
  const tested = await testRuns(layers, script);
  const { core, home, mock } = tested;
  const stack = core.stacks.active();
  const path = join(home, Object.keys(layers)[0]!, 'email', 'SKILL.md');

  async function answer(id: string) {
    await core.evals.settled(id);
    const summary = summariseRun(core.evals.record(id));
    const { sentence, counts } = summary.conclusion;
    return {
      ...summary,
      ...core.evals.status(id),
      sentence: say(sentence),
      counts: counts.map(describeCount).map(say).join(' · '),
    };
  }
  const request = (given: Partial<CheckRequestInput> = {}) => ({
    before: { stack },
    after: { stack, edit: { kind: 'draft', path } as const },
    models: [mock.model],
    ...given,
  });
  const check = async (given?: Partial<CheckRequestInput>) =>
    answer(await core.evals.startCheck(request(given)));
  async function draft(text: string, given?: Partial<CheckRequestInput>) {
    core.drafts.put(path, { file: 'SKILL.md', text, baseHash: null });
    return check(given);
  }
  return { ...tested, stack, path, answer, request, check, draft };
}

test('a widened description is not safe, a narrowed one is, and old failures fail nothing', async () => {
  const { draft, mock } = await testChecks();
  const other = { ...mock.model, id: 'mock-large' };
  const wide = await draft(WIDE, { models: [mock.model, other] });
  expect(wide.sentence).toBe(
    'Not safe: email now takes 2 messages meant for social, on both models.',
  );
  expect(wide.counts).toBe('Broke 2 · Fixed 0 · Already failing 1 · Passed 4');
  expect(wide).toMatchObject({
    verdict: 'fail',
    state: 'finished',
    doneTrials: wide.plannedTrials,
  });
  expect(wide.check?.requests.made).toBe(mock.requests.length);

  const narrow = await draft(skillText('email', 'For: mail, letter, fax.'));
  expect(narrow).toMatchObject({
    verdict: 'pass',
    sentence: 'Safe: none of the 7 cases that it can affect broke.',
  });
  expect(narrow.counts).toContain('Fixed 1');
});

test('every trial of a side sends the same prompt and tools, and the sides differ only in the change', async () => {
  const { draft, mock } = await testChecks();
  await draft(WIDE, { format: 'xml' });
  const starts = new Set(
    mock.requests.map(({ system, body }) => system + JSON.stringify(body.tools)),
  );
  expect(new Set([...starts].map((start) => start.replace(', post, feed', ''))).size).toBe(1);
  expect(starts.size).toBe(2);
});

test('trials are reused, and marked, only while every condition is the same', async () => {
  const { draft, check, mock, core, home } = await testChecks();
  const first = await draft(WIDE);
  const again = await check();
  expect(again).toMatchObject({ sentence: first.sentence, tokens: 0 });
  expect(again.check?.requests).toMatchObject({ made: 0, reusedTrials: first.doneTrials });
  expect(core.evals.trials(again.id, { case: 0, model: 0, setup: 1 })[0]?.reusedFrom).toBeDefined();

  const reused = async (given?: Partial<CheckRequestInput>) =>
    (await check(given)).check?.requests.reusedTrials;
  expect(await reused({ reuse: false })).toBe(0);
  expect(await reused({ models: [{ ...mock.model, id: 'mock-large' }] })).toBe(0);
  // The trials in which email took another's message went on to read its instructions.
  const body = await draft(`${WIDE}More.`);
  expect(body.check?.requests.made).toBeGreaterThan(0);
  expect(body.check?.requests.reusedTrials).toBeGreaterThan(0);
  core.turns.options.update({ instructions: 'Be brief.' });
  expect(await reused()).toBe(0);
  writeFiles(home, { 'Base/new/SKILL.md': skillText('new') });
  await core.library.reload();
  expect(await reused()).toBe(0);
});

test('a body affects only its own tasks, and no change sends nothing', async () => {
  const task = {
    id: 1,
    prompt: 'A mail',
    skillstack: { checks: [{ type: 'reply_matches', value: 'Regards' }] },
  };
  const saved = skillText('email', 'For: mail, letter.', 'End with Regards.');
  const files = {
    ...OFFICE,
    'email/SKILL.md': saved,
    'email/evals/evals.json': JSON.stringify({ evals: [task] }),
  };
  const { draft, mock } = await testChecks(
    { Base: files },
    (request) => request.results[0] ?? byTopic(request),
  );

  expect(await draft(saved.replaceAll('\n', '\r\n'))).toMatchObject({ verdict: 'pass', rows: [] });
  expect(mock.requests).toEqual([]);
  const edited = await draft(saved.replace('Regards', 'Cheers'));
  expect(edited.notes.map(say)).toContainEqual(expect.stringContaining('about unsaved text'));
  expect(edited.sentence).toMatch(/^Not safe: 1 task of email now fails/);
  expect(new Set(mock.requests.map(({ user }) => user))).toEqual(new Set(['A mail']));
});

test('a renamed skill is compared with its old self, and a broken one breaks its cases', async () => {
  const { draft } = await testChecks();
  expect((await draft(skillText('mailer', 'For: mail, letter.'))).counts).toBe(
    'Broke 0 · Fixed 0 · Already failing 1 · Passed 6',
  );
  expect((await draft(skillText('mailer', 'For: mail.'))).sentence).toMatch(
    /^Not safe: mailer no longer loads for 1 message/,
  );
  expect((await draft('No frontmatter.')).sentence).toMatch(
    /^Not safe: email no longer loads for 2 messages/,
  );
});

test('a skill is followed by its cases when all else about it changes', async () => {
  const { 'email/SKILL.md': _text, 'email/evals/triggers.json': cases = '', ...rest } = OFFICE;
  const moved = (text: string) => ({
    ...rest,
    'mailer/SKILL.md': text,
    'mailer/evals/triggers.json': cases,
  });
  const { check, stack } = await testChecks({
    Base: OFFICE,
    Rewritten: moved(skillText('mailer', 'For: mail.', 'Other instructions.')),
    Broken: moved('No frontmatter.'),
  });
  const alone = (index: number) => ({
    stack: { ...stack, layers: stack.layers.slice(index, index + 1) },
  });
  expect((await check({ before: alone(0), after: alone(1) })).sentence).toMatch(
    /^Not safe: mailer no longer loads for 1 message/,
  );
  expect((await check({ before: alone(0), after: alone(2) })).sentence).toMatch(
    /^Not safe: email no longer loads for 2 messages/,
  );
});

test('it is not called safe outright while a case that it can affect was not run', async () => {
  const task = { id: 1, prompt: 'A mail' };
  const files = { ...OFFICE, 'social/evals/evals.json': JSON.stringify({ evals: [task] }) };
  const { draft, check, core, stack, home } = await testChecks({ Base: files });
  const IN_PART = /^Safe as far as it is tested: .* cases that were not run\.$/;
  expect((await draft(WIDE, { skills: ['email'] })).sentence).toMatch(IN_PART);
  const shard = { index: 1, count: 2 };
  expect((await draft(skillText('email', 'For: mail, letter, x.'), { shard })).sentence).toMatch(
    IN_PART,
  );

  // The task has no checks, so it is skipped.
  const path = join(home, 'Base', 'social', 'SKILL.md');
  const text = skillText('social', 'For: post, feed, x.');
  core.drafts.put(path, { file: 'SKILL.md', text, baseHash: null });
  const after = { stack, edit: { kind: 'draft', path } as const };
  expect((await check({ after })).sentence).toMatch(IN_PART);
});

test('a field that an agent lists affects the triggers, and an agent’s trials are never reused', async () => {
  const { draft, check, home } = await testChecks({ Base: topicSkill('email', ['mail']) });
  const agent = installStandInAgent(home);
  agent.play([{ load: 'email' }]);
  const models = [{ ...agent.choice, model: 'haiku' }];
  const text = skillText('email', 'For: mail.').replace('---\n', '---\nwhen_to_use: Never.\n');
  expect((await draft(text, { models })).counts).toContain('Passed 1');
  expect((await check({ models })).check?.requests.reusedTrials).toBe(0);
});

test('a skill with no cases that stops loading is never passed, and a new skill’s misses are its own', async () => {
  const bare = await testChecks({ Base: { 'email/SKILL.md': skillText('email') } });
  expect((await bare.draft('No frontmatter.')).verdict).toBe('inconclusive');

  const { check, stack } = await testChecks();
  const added = await check({
    before: { stack: { ...stack, block: ['email'] } },
    after: { stack },
  });
  expect(added.counts).toBe('Broke 0 · Fixed 0 · Already failing 0 · Passed 6 · Failed 1');
});

test('an edit to an overridden copy changes nothing, and a reorder that makes it win is checked', async () => {
  const layers = {
    Base: { ...OFFICE, 'email/SKILL.md': WIDE },
    Team: topicSkill('email', ['mail', 'letter']),
  };
  const { draft, check, stack } = await testChecks(layers);
  const hidden = await draft(skillText('email', 'For: nothing.'), { notes: [verbatim('Given.')] });
  expect(hidden.sentence).toMatch(/^Nothing that an agent gets/);
  expect(hidden.notes.map(say).join()).toMatch(/^Given\.,This copy of email is overridden/);
  const reordered = await check({
    after: { stack: { ...stack, layers: stack.layers.toReversed() } },
  });
  expect(reordered.sentence).toMatch(/^Not safe: email now takes 2/);
  const switchedOff = await check({ after: { stack: { ...stack, block: ['email'] } } });
  expect(switchedOff.verdict).toBe('pass');
});

test('an earlier version and a merge are sides too', async () => {
  const { core, check, stack, path, home } = await testChecks({
    Base: OFFICE,
    Team: { '.keep': '' },
  });
  const override = (await core.overrides.create(path, 'Team')).result.path;
  writeFiles(home, { 'Base/email/SKILL.md': WIDE });
  await core.library.reload();
  const { token } = await core.overrides.previewMerge(override);
  const merged = await check({
    after: { stack, edit: { kind: 'merge', path: override, token, choices: [] } },
  });
  expect(merged.sentence).toMatch(/^Not safe: email now takes 2/);

  await core.overrides.merge(override, token, []);
  const version = (await core.curation.versions(override)).at(-1)!.id;
  const since = await check({
    before: { stack, edit: { kind: 'version', path: override, version } },
    after: { stack },
  });
  expect(since.sentence).toBe(merged.sentence);
});

test('errors give no answer, and resuming gives one', async () => {
  const { draft, mock, core, answer } = await testChecks(undefined, () => ({ status: 400 }));
  const failed = await draft(WIDE);
  expect(failed).toMatchObject({ verdict: 'inconclusive', check: { regressions: [] } });
  mock.script(byTopic);
  core.evals.resume(failed.id);
  expect((await answer(failed.id)).verdict).toBe('fail');
});

test('shards join into the same answer', async () => {
  const { draft, check } = await testChecks();
  const whole = await draft(WIDE);
  const shards = [
    await check({ shard: { index: 1, count: 2 } }),
    await check({ shard: { index: 2, count: 2 } }),
  ];
  const joined = summariseRun(mergeShards(shards.map(({ id, record }) => ({ file: id, record }))));
  expect(joined.conclusion).toEqual(whole.conclusion);
});

const FIFTY = Object.assign(
  {},
  OFFICE,
  ...Array.from({ length: 48 }, (_, skill) =>
    topicSkill(
      `other-${skill}`,
      Array.from({ length: 5 }, (_unused, word) => `w${skill}x${word}`),
    ),
  ),
);

test('in 50 tested skills, one description takes under a third of the requests of both sides whole', async () => {
  const { draft, mock } = await testChecks({ Base: FIFTY });
  const { verdict, check } = await draft(WIDE, { concurrency: 8 });
  expect(verdict).toBe('fail');
  expect(check?.requests).toMatchObject({
    made: mock.requests.length,
    whole: 2 * 3 * (48 * 5 + 7),
  });
  expect(mock.requests.length).toBeLessThanOrEqual(check!.requests.whole / 3);
});

test('a cap in money goes to the nearest skills first, and the rest are named', async () => {
  const priced = (request: Parameters<typeof byTopic>[0]) => ({
    ...byTopic(request),
    usage: { inputTokens: 2000, outputTokens: 0 },
  });
  const { draft, core, mock, request } = await testChecks({ Base: FIFTY }, priced);
  await expect(draft(WIDE, { maxDollars: 1 })).rejects.toMatchObject({ code: 'usage' });
  core.models.save({ provider: mock.model.provider, id: 'mock', inputPrice: 5, outputPrice: 5 });
  expect((await core.evals.estimateCheck(request())).dollars).toBeGreaterThan(1);

  const capped = await draft(WIDE, { maxDollars: 1, concurrency: 1 });
  expect(capped).toMatchObject({ state: 'capped', verdict: 'fail' });
  expect(capped.dollars).toBeCloseTo(mock.requests.length * 0.01);
  expect(capped.dollars).toBeLessThanOrEqual(1.01);
  expect(capped.gaps.map(say).join()).toMatch(/cases of other-.* were left out or not finished/);
  expect(capped.rows.at(-1)?.cells.map(({ skipped }) => Boolean(skipped))).toEqual([false, false]);
});
