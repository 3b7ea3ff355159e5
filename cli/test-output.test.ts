import { stripVTControlCharacters } from 'node:util';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { renderReport, runResults } from '../electron/core/evals/index.ts';
import type { RunRecord } from '../shared/evals/run-record.ts';
import { summariseRun } from '../shared/evals/summary.ts';
import { describeComparison, describeProportion } from '../shared/evals/wording.ts';
import { verbatim } from '../shared/messages/message.ts';
import { runRecord, setupNamed, triggerCase } from '../testing/run-record.ts';
import { terminalLines } from './test-output.ts';

const [a, b, c] = [triggerCase('a'), triggerCase('b'), triggerCase('c')];
const allPass = runRecord([
  [a, 'yyy'],
  [b, 'yyy'],
]);
const improved = runRecord(
  [
    [a, 'n', 'y'],
    [b, 'n', 'y'],
    [c, 'n', 'n'],
    [triggerCase('theirs', false, 'other'), 'n', 'n'],
  ],
  {
    setups: [
      { ...setupNamed('Current'), description: 'The old words.' },
      { ...setupNamed('Rewrite', 'rewrite'), description: 'The proposed words.' },
    ],
    improvement: { skill: 'memo', rewriter: 'openai:test', rounds: 2, heldOut: [1, 2] },
  },
);
const baseline = { setups: [setupNamed('Old', 'overridden'), setupNamed('New')] };

interface Expected {
  record: RunRecord;
  /** Passed, failed and without a score, outside any baseline. */
  counts: number[];
  rates: (number | undefined)[];
  verdict: string;
  gap?: string;
}

const RUNS: Record<string, Expected> = {
  passed: { record: allPass, counts: [2, 0, 0], rates: [1], verdict: 'pass' },
  finished: {
    record: runRecord([
      [a, 'yy'],
      [b, 'nn'],
      [c, 'ee'],
    ]),
    counts: [1, 1, 1],
    rates: [0.5],
    verdict: 'fail',
  },
  cancelled: {
    record: { ...allPass, trials: allPass.trials.filter(({ repeat }) => repeat === 0) },
    counts: [2, 0, 0],
    rates: [1],
    verdict: 'inconclusive',
    gap: '4 of 6 trials were not made.',
  },
  'partly unreadable': {
    record: { ...allPass, plan: { ...allPass.plan, leftOut: [verbatim('A file is malformed.')] } },
    counts: [2, 0, 0],
    rates: [1],
    verdict: 'inconclusive',
    gap: 'A file is malformed.',
  },
  baseline: {
    record: runRecord(
      [
        [a, 'n', 'y'],
        [b, 'y', 'y'],
      ],
      baseline,
    ),
    counts: [2, 0, 0],
    rates: [0.5, 1],
    verdict: 'pass',
  },
  'broken baseline': {
    record: runRecord(
      [
        [a, 'n', 'y'],
        [b, 'e', 'y'],
      ],
      baseline,
    ),
    counts: [2, 0, 0],
    rates: [0, 1],
    verdict: 'inconclusive',
    gap: '1 case has no score under a baseline',
  },
  improvement: { record: improved, counts: [1, 3, 0], rates: [0, 0.5], verdict: 'fail' },
  'stopped improvement': {
    record: { ...improved, mayTryMore: true },
    counts: [1, 3, 0],
    rates: [0, 0.5],
    verdict: 'fail',
    gap: 'More descriptions may be left to try.',
  },
};

async function viewsOf(record: RunRecord) {
  const run = summariseRun(record);
  return {
    screen: runResults(record, 'all', 1),
    terminal: stripVTControlCharacters(terminalLines(run).join('\n')),
    json: await renderReport(run, 'json'),
    html: await renderReport(run, 'html'),
    junit: await renderReport(run, 'junit'),
    csv: await renderReport(run, 'csv'),
  };
}

const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

describe.each(Object.entries(RUNS))('the views of a run agree: %s', (_, expected) => {
  const { record, counts, rates, verdict, gap } = expected;

  test('on every verdict', async () => {
    const { screen, terminal, json, html, junit, csv } = await viewsOf(record);
    const cells = screen.rows.flatMap((row) => row.cells.map((cell) => cell.verdict));
    const { triggers, summary, verdict: inJson } = JSON.parse(json);
    const rows = Papa.parse<{ verdict: string }>(csv, { header: true, skipEmptyLines: true }).data;
    expect(rows.map((row) => row.verdict)).toEqual(cells);
    expect(triggers.map((line: { verdict: string }) => line.verdict)).toEqual(cells);
    expect([...html.matchAll(/<b class="(\w+)">/g)].map(([, name]) => name)).toEqual(cells);
    expect(
      [/^ {2}Pass /gm, /^ {2}Fail /gm, /^ {2}No score /gm].map((line) =>
        occurrences(terminal, line),
      ),
    ).toEqual(
      ['pass', 'fail', 'error'].map((name) => cells.filter((cell) => cell === name).length),
    );

    const [passed, failed, errors = 0] = counts;
    expect([screen.summary, summary]).toMatchObject(Array(2).fill({ passed, failed, errors }));
    expect(terminal.split('\n').at(-1)).toContain(`${passed} passed, ${failed} failed`);
    expect([/<failure /g, /<error /g].map((tag) => occurrences(junit, tag))).toEqual([
      failed,
      errors + (gap ? 1 : 0),
    ]);
    expect([screen.verdict, inJson]).toEqual([verdict, verdict]);
  });

  test('on pass rates and comparisons', async () => {
    const { screen, terminal, json, html } = await viewsOf(record);
    const shown = screen.improvement?.candidates.map(({ heldOut }) => heldOut) ?? screen.columns;
    const { scores, comparisons } = JSON.parse(json);
    expect(shown.map(({ passRate }) => passRate?.rate)).toEqual(rates);
    expect(scores).toMatchObject(rates.map((rate) => ({ passRate: { rate } })));
    expect(comparisons).toMatchObject(
      screen.comparisons.map(({ passed, difference }) => ({ passed, difference })),
    );
    for (const words of [
      ...shown.map(({ passRate }) => describeProportion(passRate)),
      ...screen.comparisons.map(describeComparison),
    ])
      for (const view of [terminal, html]) expect(view).toContain(words);
  });

  test('on whether it is complete', async () => {
    const { screen, ...texts } = await viewsOf(record);
    expect(screen.gaps).toHaveLength(gap ? 1 : 0);
    for (const text of Object.values(texts))
      expect(text.includes(gap ?? 'is incomplete')).toBe(gap !== undefined);
    expect(texts.terminal + texts.html).not.toContain('undefined');
  });
});

test('every view of an improvement holds the proposed text, and names a winner only at the end', async () => {
  const { screen, ...texts } = await viewsOf(improved);
  expect(screen.improvement?.candidates[1]?.description).toBe('The proposed words.');
  for (const text of Object.values(texts)) expect(text).toContain('The proposed words.');
  const stopped = await viewsOf({ ...improved, mayTryMore: true });
  for (const view of ['terminal', 'html', 'junit'] as const)
    expect([texts[view], stopped[view]].map((text) => text.includes('does best'))).toEqual([
      true,
      false,
    ]);
});
