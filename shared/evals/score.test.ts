import { expect, test } from 'vitest';
import { runRecord, setupNamed, triggerCase } from '../../testing/run-record.ts';
import { columnsOf } from './grid.ts';
import { heatMap } from './heat-map.ts';
import { chooseHeldOut, judgeImprovement } from './improvement.ts';
import { mergeShards } from './merge.ts';
import { planSchema, type PlannedCase, type RunRecord } from './run-record.ts';
import { scoreRun } from './score.ts';
import { summariseRun } from './summary.ts';

const comparisonsOf = (record: RunRecord) => summariseRun(record).comparisons;
const wanted = triggerCase('wanted');
const unwanted = triggerCase('unwanted', false);

test.each([
  [wanted, 'yynn', 'pass'],
  [wanted, 'ynnn', 'fail'],
  [unwanted, 'yynn', 'fail'],
  [unwanted, 'ynnn', 'pass'],
  [wanted, 'yeee', 'pass'],
  [unwanted, 'yeee', 'fail'],
  [wanted, 'eeee', 'error'],
  [unwanted, 'eeee', 'error'],
])(
  'errors are never scored, and one half counts as triggering: case %#',
  (planned, trials, verdict) => {
    expect(scoreRun(runRecord([[planned, trials]])).rows[0]?.cells[0]).toMatchObject({
      verdict,
      runs: 4,
    });
  },
);

test('precision and recall count cases, and are null without any', () => {
  const record = runRecord([
    [wanted, 'yyy'],
    [wanted, 'oon'],
    [wanted, 'nnn'],
    [wanted, 'eee'],
    [unwanted, 'yyn'],
    [unwanted, 'ooo'],
  ]);
  const { columns, summary, rows } = scoreRun(record);
  expect(summary).toEqual({ passed: 2, failed: 3, errors: 1, skipped: 0 });
  expect(columns[0]).toMatchObject({
    precision: { count: 1, total: 2 },
    recall: { count: 1, total: 3 },
  });
  expect(rows[1]?.cells[0]?.loadedInstead).toEqual([['other', 2]]);
  expect(heatMap(record, columnsOf(record.plan)[0]!)).toMatchObject({
    loaded: ['memo', 'other', null],
    rows: [{ expected: 'memo', counts: [3, 2, 4] }],
  });
  expect(scoreRun(runRecord([[unwanted, 'n']])).columns[0]).toMatchObject({
    precision: null,
    recall: null,
  });
});

test("a baseline's failures fail nothing", () => {
  const setups = [setupNamed('Old', 'overridden'), setupNamed('New')];
  expect(scoreRun(runRecord([[wanted, 'n', 'y']], { setups })).summary).toMatchObject({
    passed: 1,
    failed: 0,
  });
});

test('a comparison names what changed, and leaves out a case with no score on one side', () => {
  const [comparison] = comparisonsOf(
    runRecord([
      [wanted, 'nn', 'yy'],
      [unwanted, 'nn', 'yn'],
      [triggerCase('third'), 'yy', 'ee'],
    ]),
  );
  expect(comparison).toMatchObject({
    fixed: [0],
    broke: [1],
    cases: 2,
    difference: 0.25,
    exceedsNoise: false,
  });
});

test('pass rates count the cases that the comparison counts', () => {
  const { columns, comparisons, notes } = summariseRun(
    runRecord([
      [wanted, 'n', 'y'],
      [triggerCase('second'), 'e', 'n'],
    ]),
  );
  expect(columns.map(({ passRate }) => [passRate?.count, passRate?.total])).toEqual([
    [0, 1],
    [1, 1],
  ]);
  expect(comparisons[0]?.passed).toEqual({ before: 0, after: 1, of: 1 });
  expect(notes).toEqual([{ $message: 'run-note.shared-cases' }]);
});

test('a column with no score takes no pass rate from the others', () => {
  const { columns } = summariseRun(runRecord([[wanted, 'e', 'y']]));
  expect(columns.map(({ passRate }) => passRate?.rate)).toEqual([undefined, 1]);
});

test('a task that version 1 passed without judging its expected result says so', () => {
  const { plan, ...rest } = runRecord([[wanted, 'y']]);
  const task = {
    kind: 'task',
    skill: 'memo',
    id: 1,
    prompt: 'Write',
    expectedOutput: 'A memo',
    files: [],
    expectations: [],
    checks: [{ type: 'loaded', value: 'memo' }],
    modelWritten: false,
  };
  const stored = planSchema.parse({ ...plan, models: ['keyword'], cases: [task] });
  expect(summariseRun({ ...rest, plan: stored })).toMatchObject({
    summary: { passed: 1 },
    notes: [{ $message: 'run-note.unchecked' }],
  });
});

test('neither repeats nor copies of one case add up to a finding; six distinct cases do', () => {
  const compare = (queries: string[], repeats: number) =>
    comparisonsOf(
      runRecord(
        queries.map((query) => [triggerCase(query), 'n'.repeat(repeats), 'y'.repeat(repeats)]),
      ),
    )[0];
  expect(compare(['a'], 50)).toMatchObject({ pValue: 1, exceedsNoise: false });
  expect(compare(Array(8).fill('a'), 1)).toMatchObject({ cases: 1, exceedsNoise: false });
  expect(compare(['a', 'b', 'c', 'd', 'e', 'f'], 1)).toMatchObject({
    pValue: 2 / 64,
    exceedsNoise: true,
  });
});

test('shards merge into the whole run, and anything else is refused', () => {
  const whole = runRecord([
    [wanted, 'y'],
    [unwanted, 'y'],
    [triggerCase('third'), 'e'],
  ]);
  const shard = (index: number, plan = {}) => ({
    file: `${index}.json`,
    record: {
      ...whole,
      plan: { ...whole.plan, shard: { index, count: 2 }, ...plan },
      trials: whole.trials.filter((trial) => trial.case % 2 === index - 1),
    },
  });
  expect(scoreRun(mergeShards([shard(2), shard(1)]))).toEqual(scoreRun(whole));
  expect(() => mergeShards([shard(1)])).toThrow('Shard 2/2 is missing');
  expect(() => mergeShards([shard(1), shard(1)])).toThrow('both shard 1');
  expect(() => mergeShards([shard(1), shard(2, { models: ['keyword'] })])).toThrow(
    'differ in their models',
  );
  expect(() =>
    mergeShards([
      shard(1),
      shard(2, { setups: [{ ...setupNamed('Stack 1'), listingHash: 'edited' }] }),
    ]),
  ).toThrow('differ in their skills');
});

test('40% of each kind of case is held out', () => {
  const cases = Array.from({ length: 15 }, (_, index) => ({
    query: `message ${index}`,
    shouldTrigger: index < 10,
    modelWritten: false,
  }));
  const heldOut = chooseHeldOut(cases, (query) => query);
  expect([
    heldOut.filter((index) => index < 10).length,
    heldOut.filter((index) => index >= 10).length,
  ]).toEqual([4, 2]);
});

test('a rewrite wins on held-out cases alone: not on training cases, a tie, or errors', () => {
  const winner = (rows: [PlannedCase, string, string][]) => {
    const record = runRecord(rows, {
      improvement: { skill: 'memo', rewriter: 'openai:test', rounds: 1, heldOut: [1, 2] },
    });
    return judgeImprovement(record, scoreRun(record))?.winner;
  };
  const held = triggerCase('held');
  expect(
    winner([
      [wanted, 'n', 'y'],
      [held, 'n', 'n'],
      [unwanted, 'n', 'n'],
    ]),
  ).toBe(0);
  expect(
    winner([
      [wanted, 'n', 'y'],
      [held, 'n', 'e'],
      [unwanted, 'n', 'n'],
    ]),
  ).toBe(0);
  expect(
    winner([
      [wanted, 'n', 'y'],
      [held, 'n', 'y'],
      [unwanted, 'n', 'y'],
    ]),
  ).toBe(0);
  expect(
    winner([
      [wanted, 'y', 'n'],
      [held, 'n', 'y'],
      [unwanted, 'n', 'n'],
    ]),
  ).toBe(1);
});
