import { stripVTControlCharacters } from 'node:util';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { renderReport, runResults } from '../electron/core/evals/index.ts';
import type { ColumnPair } from '../shared/evals/conclude.ts';
import type { RunRecord } from '../shared/evals/run-record.ts';
import { summariseRun } from '../shared/evals/summary.ts';
import {
  describeComparison,
  describeCounts,
  describeProportion,
  describeTake,
  describeTally,
} from '../shared/evals/wording.ts';
import { verbatim } from '../shared/messages/message.ts';
import { say } from '../shared/messages/say.ts';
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
const regressed = runRecord(
  [
    [a, 'y', 'o'],
    [b, 'y', 'y'],
    [c, 'n', 'n'],
  ],
  baseline,
);

interface Expected {
  record: RunRecord;
  /** Passed, failed and without a score, outside any baseline. */
  counts: number[];
  rates: (number | undefined)[];
  verdict: string;
  gap?: string;
  /** The conclusion's tone, sentence and counts. */
  opens: [string, string, string];
  takes?: string[];
  tally?: string;
  compare?: ColumnPair;
}

const RUNS: Record<string, Expected> = {
  passed: {
    record: allPass,
    counts: [2, 0, 0],
    rates: [1],
    verdict: 'pass',
    opens: ['good', 'Both cases pass.', 'Passed 2 · Failed 0'],
  },
  finished: {
    record: runRecord([
      [a, 'yy'],
      [b, 'nn'],
      [c, 'ee'],
    ]),
    counts: [1, 1, 1],
    rates: [0.5],
    opens: ['bad', '1 of 3 cases fails.', 'Passed 1 · Failed 1 · No score 1'],
    takes: ['1 message meant for memo loads no skill'],
    verdict: 'fail',
  },
  cancelled: {
    record: { ...allPass, trials: allPass.trials.filter(({ repeat }) => repeat === 0) },
    counts: [2, 0, 0],
    rates: [1],
    verdict: 'inconclusive',
    opens: ['unsure', 'Both cases pass. The run is incomplete.', 'Passed 2 · Failed 0'],
    gap: '4 of 6 trials were not made.',
  },
  'partly unreadable': {
    record: { ...allPass, plan: { ...allPass.plan, leftOut: [verbatim('A file is malformed.')] } },
    counts: [2, 0, 0],
    rates: [1],
    verdict: 'inconclusive',
    opens: ['unsure', 'Both cases pass. The run is incomplete.', 'Passed 2 · Failed 0'],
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
    opens: [
      'good',
      'Compared with “Old”, “New” fixes 1 case and breaks none.',
      'Broke 0 · Fixed 1 · Already failing 0 · Same 1',
    ],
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
    opens: [
      'unsure',
      'Compared with “Old”, “New” fixes 1 case and breaks none. 1 case has no score. The run is incomplete.',
      'Broke 0 · Fixed 1 · Already failing 0 · Same 0 · No score 1',
    ],
    gap: '1 case has no score on one side',
  },
  'regression, reviewed': {
    record: {
      ...regressed,
      reviews: [
        { case: 0, repeat: 0, columns: [0, 1], preferred: 1, note: 'Shorter.' },
        { case: 1, repeat: 0, columns: [0, 1], preferred: null, note: '' },
      ],
    },
    counts: [1, 2, 0],
    rates: [2 / 3, 1 / 3],
    verdict: 'fail',
    opens: [
      'bad',
      'Compared with “Old”, “New” breaks 1 case.',
      'Broke 1 · Fixed 0 · Already failing 1 · Same 1',
    ],
    takes: [
      'other takes 1 message meant for memo (1 new)',
      '1 message meant for memo loads no skill',
    ],
    tally: 'In 2 pairs from 2 tasks, “New” was preferred once and “Old” never, with 1 tie.',
  },
  'chosen columns': {
    record: regressed,
    compare: { before: 1, after: 0 },
    counts: [1, 2, 0],
    rates: [2 / 3, 1 / 3],
    verdict: 'fail',
    opens: [
      'neutral',
      'Compared with “New”, “Old” fixes 1 case and breaks none. 1 case fails.',
      'Broke 0 · Fixed 1 · Already failing 1 · Same 1',
    ],
    takes: ['1 message meant for memo loads no skill'],
  },
  improvement: {
    record: improved,
    counts: [1, 3, 0],
    rates: [0, 0.5],
    verdict: 'fail',
    opens: [
      'good',
      'Rewrite does best on the held-out cases: it passes 1 of 2, where the current description passes 0.',
      'Broke 0 · Fixed 1 · Already failing 1 · Same 0',
    ],
  },
  'stopped improvement': {
    record: { ...improved, mayTryMore: true },
    counts: [1, 3, 0],
    rates: [0, 0.5],
    verdict: 'fail',
    opens: [
      'unsure',
      'The best description is not known until the run has ended.',
      'Passed 0 · Failed 2',
    ],
    gap: 'More descriptions may be left to try.',
  },
};

async function viewsOf(record: RunRecord, compare?: ColumnPair) {
  const run = summariseRun(record, compare);
  return {
    screen: runResults(record, 'all', 1, { compare }),
    terminal: stripVTControlCharacters(terminalLines(run).join('\n')),
    json: await renderReport(run, 'json'),
    html: await renderReport(run, 'html'),
    markdown: await renderReport(run, 'markdown'),
    junit: await renderReport(run, 'junit'),
    csv: await renderReport(run, 'csv'),
  };
}

const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

describe.each(Object.entries(RUNS))('the views of a run agree: %s', (_, expected) => {
  const { record, counts, rates, verdict, gap, opens, takes = [], tally, compare } = expected;

  test('on the conclusion, which comes first', async () => {
    const { screen, terminal, json, html, markdown } = await viewsOf(record, compare);
    const { conclusion } = screen;
    const [tone, sentence, line] = opens;
    expect([conclusion.tone, say(conclusion.sentence), say(describeCounts(conclusion))]).toEqual(
      opens,
    );
    expect(JSON.parse(json).conclusion).toEqual({ tone, sentence, counts: conclusion.counts });
    const body = html.slice(html.indexOf('<body>')).replace(/<[^>]+>/g, '\n');
    for (const text of [terminal, body, markdown]) {
      const [first, second] = text.split('\n').filter((one) => one.trim());
      expect([first?.replace(/^[^\w]+/, ''), second?.trim()]).toEqual([sentence, line]);
      expect(text.slice(0, text.indexOf('Details'))).not.toMatch(/p = |precision|% to /i);
    }
    for (const { kind, cases } of conclusion.counts) {
      const { rows } = runResults(record, 'all', 1, { compare, count: kind });
      expect(rows.map(({ index }) => index)).toEqual(cases);
    }
  });

  test('on who takes whose messages, and on the blind review', async () => {
    const { screen, terminal, json, html, markdown } = await viewsOf(record, compare);
    const tallies = screen.reviews.map((one) => say(describeTally(one, screen.columns)));
    expect(screen.takes.map((take) => say(describeTake(take, screen)))).toEqual(takes);
    expect(tallies).toEqual(tally ? [tally] : []);
    expect(JSON.parse(json)).toMatchObject({
      takes: screen.takes.map(({ taker, cases }) => ({ taker, cases })),
      blindReviews: screen.reviews.map(({ wins, ties }) => ({ wins, ties })),
    });
    for (const words of [...takes, ...tallies])
      for (const view of [terminal, html, markdown]) expect(view).toContain(words);
  });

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
    expect(terminal).toContain(`\n${passed} passed, ${failed} failed`);
    expect([/<failure /g, /<error /g].map((tag) => occurrences(junit, tag))).toEqual([
      failed,
      errors + (gap ? 1 : 0),
    ]);
    expect([screen.verdict, inJson]).toEqual([verdict, verdict]);
  });

  test('on pass rates and comparisons', async () => {
    const { screen, terminal, json, html, markdown } = await viewsOf(record, compare);
    const shown = screen.improvement?.candidates.map(({ heldOut }) => heldOut) ?? screen.columns;
    const { scores, comparisons } = JSON.parse(json);
    expect(shown.map(({ passRate }) => passRate?.rate)).toEqual(rates);
    expect(scores).toMatchObject(rates.map((rate) => ({ passRate: { rate } })));
    expect(comparisons).toMatchObject(
      screen.comparisons.map(({ passed, difference }) => ({ passed, difference })),
    );
    for (const words of [
      ...shown.map(({ passRate }) => say(describeProportion(passRate))),
      ...screen.comparisons.map(describeComparison).map(say),
    ])
      for (const view of [terminal, html, markdown.replaceAll('`', '')])
        expect(view).toContain(words);
  });

  test('on whether it is complete', async () => {
    const { screen, ...texts } = await viewsOf(record);
    expect(screen.gaps).toHaveLength(gap ? 1 : 0);
    for (const text of Object.values(texts))
      expect(text.includes(gap ?? 'is incomplete')).toBe(gap !== undefined);
    expect(texts.terminal + texts.html + texts.markdown).not.toContain('undefined');
  });
});

test('every view of an improvement holds the proposed text, and names a winner only at the end', async () => {
  const { screen, ...texts } = await viewsOf(improved);
  expect(screen.improvement?.candidates[1]?.description).toBe('The proposed words.');
  for (const text of Object.values(texts)) expect(text).toContain('The proposed words.');
  const stopped = await viewsOf({ ...improved, mayTryMore: true });
  for (const view of ['terminal', 'html', 'markdown', 'junit'] as const)
    expect([texts[view], stopped[view]].map((text) => text.includes('does best'))).toEqual([
      true,
      false,
    ]);
});
