import { mean } from 'simple-statistics';
import { columnsOf, type ResultColumn } from './grid.ts';
import { caseText, cellId, type RunRecord, type Trial } from './run-record.ts';
import { scoreCell, trialsByCell, wantsHit } from './score.ts';
import { pairedPValue } from './statistics.ts';

export interface Comparison {
  before: ResultColumn;
  after: ResultColumn;
  /** Indexes of the cases whose verdict changed. */
  fixed: number[];
  broke: number[];
  /** Distinct cases with a score on both sides. */
  cases: number;
  /** The mean change in the share of a case's trials that went right. Null with no such case. */
  difference: number | null;
  pValue: number | null;
  exceedsNoise: boolean;
}

const SIGNIFICANCE = 0.05;

/** Without the skill, "loads the skill" can only fail. Counting that would flatter any skill. */
function outcomesOnly(trial: Trial): Trial {
  return { ...trial, checks: trial.checks.filter(({ kind }) => kind !== 'process') };
}

/** Each case gives one difference, however often it was repeated or written down. */
export function compareColumns(
  { plan, trials }: RunRecord,
  before: ResultColumn,
  after: ResultColumn,
): Comparison {
  const byCell = trialsByCell(before.role === 'without' ? trials.map(outcomesOnly) : trials);
  const pairs = plan.cases.flatMap((planned, index) => {
    const [old, now] = [before, after].map((column) =>
      scoreCell(planned, byCell.get(cellId({ ...column, case: index })) ?? []),
    );
    if (!old?.rate || !now?.rate) return [];
    return {
      index,
      identity: JSON.stringify([
        planned.skill,
        caseText(planned),
        planned.kind === 'task' && planned.files,
      ]),
      change: (now.rate.rate - old.rate.rate) * (wantsHit(planned) ? 1 : -1),
      became: old.verdict === now.verdict ? null : now.verdict,
    };
  });
  const differences = [...Map.groupBy(pairs, ({ identity }) => identity).values()].map((same) =>
    mean(same.map(({ change }) => change)),
  );
  const pValue = differences.length > 0 ? pairedPValue(differences) : null;
  return {
    before,
    after,
    fixed: pairs.filter(({ became }) => became === 'pass').map(({ index }) => index),
    broke: pairs.filter(({ became }) => became === 'fail').map(({ index }) => index),
    cases: differences.length,
    difference: pValue === null ? null : mean(differences),
    pValue,
    exceedsNoise: pValue !== null && pValue < SIGNIFICANCE,
  };
}

/** For each model, every other setup against the first, which is the baseline where there is one. */
export function compareSetups(record: RunRecord): Comparison[] {
  if (record.plan.improvement) return [];
  const byModel = Map.groupBy(columnsOf(record.plan), ({ model }) => model);
  return [...byModel.values()].flatMap(([first, ...others]) =>
    first ? others.map((other) => compareColumns(record, first, other)) : [],
  );
}
