import type { ResultColumn } from './grid.ts';
import type { RunRecord } from './run-record.ts';
import { countNames } from './score.ts';

export interface HeatMap {
  /** The skills that took a query. Null stands for none, and comes last. */
  loaded: (string | null)[];
  rows: { expected: string; total: number; counts: number[] }[];
  /** Skills that did not fit. Those with the most queries going astray are kept. */
  omitted: number;
}

const MOST_ROWS = 30;

/** For the queries that should trigger a skill: which skill took them, counted over scored trials. */
export function heatMap({ plan, trials }: RunRecord, { model, setup }: ResultColumn): HeatMap {
  const takes = trials.flatMap((trial) => {
    const planned = plan.cases[trial.case];
    if (trial.model !== model || trial.setup !== setup || trial.error !== null) return [];
    if (planned?.kind !== 'trigger' || !planned.shouldTrigger) return [];
    return {
      expected: planned.skill,
      taker: trial.loaded.includes(planned.skill) ? planned.skill : (trial.loaded[0] ?? null),
    };
  });
  const groups = [...Map.groupBy(takes, ({ expected }) => expected)].map(([expected, group]) => ({
    expected,
    takers: group.map(({ taker }) => taker),
    astray: group.filter(({ taker }) => taker !== expected).length,
  }));
  const shown = groups.sort((left, right) => right.astray - left.astray).slice(0, MOST_ROWS);
  const others = countNames(
    shown.flatMap(({ takers }) => takers.filter((taker) => taker !== null)),
  );
  const loaded = [
    ...new Set([...shown.map(({ expected }) => expected), ...others.map(([name]) => name)]),
    null,
  ];
  return {
    loaded,
    rows: shown.map(({ expected, takers }) => ({
      expected,
      total: takers.length,
      counts: loaded.map((name) => takers.filter((taker) => taker === name).length),
    })),
    omitted: groups.length - shown.length,
  };
}
