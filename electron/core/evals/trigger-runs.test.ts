import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { trialId } from '../../../shared/evals/run-record.ts';
import { describeColumn, describeSides } from '../../../shared/evals/wording.ts';
import { inEnglish, say } from '../../../shared/messages/say.ts';
import { KEYWORD } from '../../../shared/models/model-choice.ts';
import type { AgentOptions } from '../../../shared/turns/agent-options.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import {
  call,
  loadSkill,
  runScript,
  startMockModel,
  type MockReply,
} from '../../../testing/mock-model.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { testRuns, triggersJson } from '../../../testing/test-run.ts';
import { runResults } from './runs/run-views.ts';

const library = (positives: string[], negatives: string[] = []) => ({
  Base: {
    'memo/SKILL.md': skillText('memo'),
    'memo/evals/triggers.json': triggersJson(positives, negatives),
    'other/SKILL.md': skillText('other', undefined, 'The first body.'),
  },
});

test('a trial goes on until the skill loads, the turn ends, or five steps pass', async () => {
  const replies: Record<string, (step: number) => MockReply | string> = {
    'at once': () => loadSkill('memo'),
    'after another': (step) => loadSkill(step === 0 ? 'other' : 'memo'),
    'second in one reply': () => ({
      calls: [...loadSkill('other').calls!, ...loadSkill('memo').calls!],
    }),
    taken: (step) => (step === 0 ? loadSkill('other') : 'Done.'),
    circles: () => call('skill__list_skills'),
    script: (step) => (step === 0 ? runScript('other', 'echo ran') : 'Done.'),
  };
  const { run, mock, core } = await testRuns(library(Object.keys(replies)), ({ user, results }) =>
    replies[user]!(results.length),
  );
  const { cells, id } = await run({ allowScripts: true });

  expect(cells.map(({ verdict }) => verdict)).toEqual([
    'pass',
    'pass',
    'pass',
    'fail',
    'error',
    'fail',
  ]);
  expect(
    Object.keys(replies).map((query) => mock.requests.filter(({ user }) => user === query).length),
  ).toEqual([1, 2, 1, 2, 5, 2]);
  expect(cells.map(({ loadedInstead }) => loadedInstead.flat())).toEqual([
    [],
    [],
    [],
    ['other', 1],
    [],
    [],
  ]);
  expect(mock.requests[0]?.system).toContain('Handles other.');
  const types = core.evals
    .trials(id, { case: 5, model: 0, setup: 0 })[0]!
    .events.map(({ type }) => type);
  expect(types).toContain('approval-decided');
  expect(types).not.toContain('script-started');
});

test('a failure is never taken for "did not trigger", and resuming retries only failures', async () => {
  const replies: Record<string, MockReply> = {
    refused: { status: 401 },
    cut: { text: 'Let me', breaks: 'cut' },
    'too long': { text: 'Let me', finishReason: 'length' },
    'written out': { text: '{"name": "skill__load_skill"}' },
    '/memo attached': { text: 'Done.' },
    fine: { text: 'Done.' },
  };
  const { run, resume, mock } = await testRuns(
    library([], Object.keys(replies)),
    ({ user }) => replies[user] ?? 'Done.',
  );
  const { cells, summary, id } = await run({ concurrency: 4 });
  expect(cells.map(({ verdict }) => verdict)).toEqual([
    'error',
    'error',
    'error',
    'error',
    'error',
    'pass',
  ]);
  expect(summary).toMatchObject({ passed: 1, failed: 0, errors: 5 });

  mock.script(() => 'Done.');
  expect((await resume(id)).summary).toMatchObject({ passed: 5, errors: 1 });
  expect(mock.requests.filter(({ user }) => user === 'fine')).toHaveLength(1);
});

test('edits during a run reach no trial, evals/ is out of reach, and the run is then outdated', async () => {
  const { start, outcome, mock, home, core, run } = await testRuns(library(['a']), []);
  const answers = join(home, 'Base/memo/evals/triggers.json');
  const steps = [
    loadSkill('other'),
    call('skill__read_content', { skill_name: 'memo', file_path: 'evals/triggers.json' }),
    call('read_file', { path: answers }),
    loadSkill('memo'),
  ];
  mock.script(async ({ results }) => {
    writeFiles(home, {
      'Base/other/SKILL.md': skillText('other', 'Edited.', 'The second body.'),
      'Base/memo/SKILL.md': skillText('memo', 'Edited.'),
    });
    await core.library.refresh();
    return steps[results.length]!;
  });
  const { id, summary } = await outcome(await start({ repeats: 2 }));

  expect(summary.passed).toBe(1);
  const sent = mock.requests.map(({ raw }) => raw).join();
  expect(sent).toContain('The first body.');
  expect(sent).not.toMatch(/Edited|second body|should_trigger/);
  expect(inEnglish(await core.evals.outdated(id))).toEqual([
    expect.stringContaining('memo has changed'),
  ]);

  const next = await run();
  expect(inEnglish(await core.evals.outdated(next.id))).toEqual([]);
  const { runs, skillHash } = await core.evals.history('memo');
  expect(runs.map(({ scores }) => scores[0]?.skillHash === skillHash)).toEqual([true, false]);
  writeFiles(home, {
    'Base/rival/SKILL.md': skillText('rival'),
    'Base/memo/evals/triggers.json': triggersJson(['b']),
  });
  await core.library.refresh();
  expect(inEnglish(await core.evals.outdated(next.id))).toEqual([
    expect.stringContaining('The other skills'),
    'The cases of memo have changed.',
  ]);
});

test('in a large library, a neighbour that changed before its first use spoils the trial', async () => {
  const { Base } = library(['a']);
  const filler = Object.fromEntries(
    Array.from({ length: 200 }, (_, index) => [`s${index}/SKILL.md`, skillText(`s${index}`)]),
  );
  const { run, mock, home } = await testRuns({ Base: { ...Base, ...filler } }, []);
  mock.script(({ results }) => {
    writeFiles(home, { 'Base/other/SKILL.md': skillText('other', 'Edited.') });
    return [loadSkill('s1'), loadSkill('other'), 'Done.'][results.length]!;
  });
  const { cells, record } = await run();
  expect(record.trials[0]?.loaded).toEqual(['s1']);
  expect(inEnglish(cells[0])).toMatchObject({
    verdict: 'error',
    firstError: expect.stringContaining('other was changed'),
  });
});

test('a burst of 429s is waited out, and costs no score', async () => {
  const burst = Promise.withResolvers<void>();
  const { run, mock } = await testRuns(library(['a', 'b', 'c', 'd']), async () => {
    if (mock.requests.length > 8) return loadSkill('memo');
    if (mock.requests.length === 8) burst.resolve();
    await burst.promise;
    return { status: 429, headers: { 'retry-after': '0' } };
  });
  expect((await run({ repeats: 3, concurrency: 8 })).cells).toMatchObject(
    Array(4).fill({ verdict: 'pass', runs: 3, errors: 0 }),
  );
  expect(mock.requests).toHaveLength(8 + 12);
});

test('a limit that will not lift soon ends in errors, without a request for every trial', async () => {
  const { run, mock } = await testRuns(library(['a'], ['b']), () => ({
    status: 429,
    headers: { 'retry-after': '3600' },
  }));
  expect((await run({ repeats: 20 })).cells).toMatchObject(
    Array(2).fill({ verdict: 'error', errors: 20 }),
  );
  expect(mock.requests).toHaveLength(1);
});

test('the estimate comes first, the cap stops the run, and a higher cap finishes it', async () => {
  const { run, resume, mock, core } = await testRuns(library(['a', 'b']), () => ({
    ...loadSkill('memo'),
    usage: { inputTokens: 990, outputTokens: 10 },
  }));
  expect(
    await core.evals.estimate({ stacks: [core.stacks.active()], models: [mock.model], repeats: 5 }),
  ).toMatchObject({ trials: 10, requests: 10, mostRequests: 50 });
  expect(mock.requests).toEqual([]);

  const capped = await run({ repeats: 5, maxTokens: 3900 });
  expect(capped).toMatchObject({ state: 'capped', tokens: 3000, missingTrials: 7 });
  expect(await resume(capped.id, null)).toMatchObject({
    state: 'finished',
    tokens: 10_000,
    missingTrials: 0,
  });
  expect(mock.requests).toHaveLength(10);
});

test('Cancel keeps what was done, and does not score the trial that it cut off', async () => {
  const { start, outcome, resume, mock, core } = await testRuns(library([], ['a', 'b']), [
    'Done.',
    { breaks: 'stall' },
    'Done.',
  ]);
  const id = await start();
  await expect.poll(() => mock.requests.length).toBe(2);
  const [job] = core.operations.running('test');
  expect(job).toMatchObject({ subject: id, done: 1, total: 2 });
  core.operations.cancel(job!.id);
  expect(await outcome(id)).toMatchObject({
    state: 'cancelled',
    doneTrials: 1,
    summary: { passed: 1, errors: 1 },
  });
  expect((await resume(id)).summary.passed).toBe(2);

  expect(core.operations.running('test')).toEqual([]);

  const { undo } = await core.evals.remove(id);
  expect((await core.evals.history()).runs).toEqual([]);
  expect(inEnglish(core.operations.recent())).toMatchObject([
    { id: undo, title: 'Deleted the test run of memo' },
  ]);
  core
    .database()
    .prepare('UPDATE test_runs SET deleted_at = ?')
    .run(Date.now() - 29 * 86_400_000);
  await core.evals.remove(await start({ models: [KEYWORD] }));
  await core.operations.undo(undo);
  expect(core.evals.record(id).trials).toHaveLength(2);
});

test('a double click starts one run, even if the first call has answered', async () => {
  const { core } = await testRuns(library(['a']), []);
  const start = (requestId: string) =>
    apiOf(core).evals.start({ stacks: [core.stacks.active()], requestId });
  const [id, atOnce] = await Promise.all([start('first'), start('first')]);
  await core.evals.settled(id);
  expect([atOnce, await start('first')]).toEqual([id, id]);
  await start('second');
  expect((await core.evals.history()).runs).toHaveLength(2);
});

test('an override is tested on the cases of the copy below, against that copy or an earlier version', async () => {
  const layers = { ...library(['a']), Team: { 'memo/SKILL.md': skillText('memo', 'Vague.') } };
  const { run, core, home } = await testRuns(layers, ({ system }) =>
    system.includes('Vague.') ? 'Done.' : loadSkill('memo'),
  );
  const against = await run({ baseline: { kind: 'overridden' } });
  expect(inEnglish(against.columns)).toMatchObject([
    { setupName: 'Overridden copy (Base)', passed: 1 },
    { failed: 1 },
  ]);
  expect(against.record.plan.setups.map(({ skills }) => skills[0]?.layer)).toEqual([
    'Base',
    'Team',
  ]);

  const path = join(home, 'Team', 'memo', 'SKILL.md');
  const { id: version } = await core.curation.currentVersion(path);
  await core.curation.saveFile(path, { path: 'SKILL.md', bytes: Buffer.from(skillText('memo')) });
  expect(
    (await run({ skills: ['memo'], baseline: { kind: 'earlier', version } })).cells,
  ).toMatchObject([{ verdict: 'fail' }, { verdict: 'pass' }]);
});

test('a description is rewritten from training failures, chosen on the rest, and saved on request', async () => {
  const wanted = ['want 1', 'want 2', 'want 3', 'want 4', 'want 5'];
  const { Base } = library(wanted, ['skip 1', 'skip 2']);
  const { run, mock, core, home } = await testRuns(
    { Base: { ...Base, 'other/evals/triggers.json': triggersJson(['want theirs']) } },
    ({ tools, system, user, results }) => {
      if (tools.length === 0)
        return JSON.stringify({
          description: user.includes('No better.') ? 'Greedy: it takes all.' : 'No better.',
        });
      return system.includes('Greedy') && user.startsWith('want') && results.length === 0
        ? loadSkill('memo')
        : 'Done.';
    },
  );
  const { id, record } = await run({
    skills: ['memo'],
    improve: { rewriter: mock.model, rounds: 5 },
  });

  const asked = mock.requests.filter(({ tools }) => tools.length === 0).map(({ user }) => user);
  expect(asked).toHaveLength(2);
  const seen = wanted.map((query) => asked.join().includes(query));
  expect(seen).toEqual(wanted.map((_, index) => !record.plan.improvement?.heldOut.includes(index)));
  expect(asked.join()).not.toContain('theirs');
  expect(runResults(record, 'all', 1).improvement).toMatchObject({
    winner: 2,
    candidates: [
      { taken: [] },
      { taken: [] },
      { taken: [{ skill: 'other', query: 'want theirs' }] },
    ],
  });

  const text = () => readFileSync(join(home, 'Base/memo/SKILL.md'), 'utf8');
  expect(text()).toBe(skillText('memo'));
  expect(await core.evals.descriptionInUse(id)).toBe(0);
  const undo = await core.evals.acceptDescription(id, 2);
  expect(await core.evals.descriptionInUse(id)).toBe(2);
  expect((await core.evals.cases('memo')).description).toBe('Greedy: it takes all.');
  await core.operations.undo(undo);
  expect(text()).toBe(skillText('memo'));
});

test('a description that could not be saved is refused before any request', async () => {
  const { start, mock, core } = await testRuns(library(['a', 'b'], ['c', 'd']), []);
  const stack = core.stacks.active();
  core.stacks.save({
    ...stack,
    layers: stack.layers.map((layer) => ({ ...layer, readOnly: true })),
  });
  await expect(
    start({ skills: ['memo'], improve: { rewriter: mock.model, rounds: 1 } }),
  ).rejects.toMatchObject({ code: 'read-only-layer' });
  expect(mock.requests).toEqual([]);
});

test('a new listing format or tool set outdates a run, but a format chosen for the run does not', async () => {
  const { run, core } = await testRuns(library(['a']), []);
  const usual = await run({ models: [KEYWORD] });
  const own = await run({ models: [KEYWORD], format: 'xml' });
  const after = async (change: Partial<AgentOptions>) => {
    core.turns.options.update(change);
    return inEnglish(await Promise.all([usual, own].map(({ id }) => core.evals.outdated(id))));
  };
  expect(await after({ template: 'Unused.', maxSteps: 3 })).toEqual([[], []]);
  expect(await after({ format: 'markdown' })).toEqual([
    ['The way that skills are shown to the model has changed.'],
    [],
  ]);
  expect(await after({ format: 'tools', disabledTools: ['read_file'] })).toEqual(
    Array(2).fill(["The agent's tools have changed."]),
  );
  expect((await core.evals.history('memo')).runs.map(inEnglish)).toMatchObject(
    Array(2).fill({ models: ['keyword'], setups: ['Test'] }),
  );
});

test.each([
  ['triggers.json', triggersJson(['a', 'b'])],
  [
    'evals.json',
    JSON.stringify({
      evals: ['a', 'b'].map((prompt) => ({
        prompt,
        skillstack: { checks: [{ type: 'loaded', value: 'memo' }] },
      })),
    }),
  ],
])(
  'a retry counts from the trials that have a score, and a pause says why: %s',
  async (file, cases) => {
    const { run, mock, core } = await testRuns(
      { Base: { 'memo/SKILL.md': skillText('memo'), [`memo/evals/${file}`]: cases } },
      ['Done.', { status: 400 }],
    );
    const { id, doneTrials } = await run();
    expect(doneTrials).toBe(2);
    mock.script(() => ({ status: 429, headers: { 'retry-after': '30' } }));
    core.evals.resume(id);
    await expect
      .poll(() => inEnglish(core.evals.status(id)))
      .toMatchObject({
        doneTrials: 1,
        plannedTrials: 2,
        pause: expect.stringContaining('too many requests'),
      });
    await core.evals.cancel(id);
    expect(core.evals.status(id).pause).toBeUndefined();
  },
);

test('skills past the first hundred can be listed', async () => {
  const Base = Object.fromEntries(
    Array.from({ length: 101 }, (_, index) => [`s${index}/SKILL.md`, skillText(`s${index}`)]),
  );
  const { core } = await testRuns({ Base }, []);
  const { evals } = apiOf(core);
  expect((await evals.skills({ filter: '' })).skills).toHaveLength(100);
  // The reader's order decides which come first. By code unit, s10 would be the third.
  expect((await core.evals.skills('', 3, 'en')).skills.at(-1)?.name).toBe('s2');
  expect((await evals.skills({ filter: '', limit: 200 })).skills).toHaveLength(101);
});

const ONE_CASE = {
  Base: { 'memo/SKILL.md': skillText('memo'), 'memo/evals/triggers.json': triggersJson(['Write']) },
};

test('one model id at two endpoints makes two columns, by connection or by base URL', async () => {
  const { core, mock, run } = await testRuns(ONE_CASE, () => loadSkill('memo'));
  const other = await startMockModel(() => 'No.');
  onTestFinished(() => other.close());
  const { provider, id } = mock.model;
  core.models.connections.add({ provider });
  const { connection } = core.models.connections.add({ provider });
  await core.models.connections.save({ provider, connection, name: 'Desk', baseUrl: other.url });

  const { columns, comparisons, record } = await run({
    models: [mock.model, other.model, { provider, connection, id }, mock.model],
  });
  expect(
    columns.map((column) => [column.modelName, say(describeColumn(column)), column.passed]),
  ).toEqual([
    ['openai-compatible:mock', 'Test · mock (OpenAI-compatible)', 1],
    ['openai-compatible:mock #2', 'Test · mock #2 (OpenAI-compatible)', 0],
    ['openai-compatible@2:mock', 'Test · mock (Desk)', 0],
  ]);
  expect(
    comparisons.map((comparison) => [say(describeSides(comparison)), comparison.broke]),
  ).toEqual([
    ['Test · mock #2 (OpenAI-compatible), against mock (OpenAI-compatible)', [0]],
    ['Test · mock (Desk), against mock (OpenAI-compatible)', [0]],
  ]);
  expect([mock.requests.length, other.requests.length]).toEqual([1, 2]);
  expect(JSON.stringify(record)).not.toContain('127.0.0.1');
});

test('a run is stored in codes, and one that version 1 stored in sentences reads the same', async () => {
  const { core, run, outcome } = await testRuns(ONE_CASE, []);
  const made = await run({ models: [KEYWORD, { provider: 'openai-compatible', id: 'x' }] });
  const { plan, trials } = inEnglish(made.record);
  expect([plan.notes[0], trials[1]?.error]).toEqual([
    expect.stringContaining('not a model'),
    expect.stringContaining('needs a base URL'),
  ]);
  const database = core.database();
  const stored = database.prepare('SELECT plan, result FROM test_plans, test_trials').all();
  expect(JSON.stringify(stored)).not.toMatch(/not a model|needs a base URL/);

  database.prepare('UPDATE test_plans SET plan = ?').run(JSON.stringify(plan));
  for (const trial of made.record.trials)
    database
      .prepare('UPDATE test_trials SET result = ? WHERE id = ?')
      .run(JSON.stringify(inEnglish(trial)), trialId(trial));
  database.exec("UPDATE test_runs SET title = '2027', failure = 'The disk is full.'");
  expect(inEnglish(await outcome(made.id))).toEqual({
    ...inEnglish(made),
    title: '2027',
    failure: 'The disk is full.',
  });
});
