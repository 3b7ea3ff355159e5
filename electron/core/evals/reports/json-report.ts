import { compareSetups } from '../../../../shared/evals/compare.ts';
import { caseText, cellId, type RunRecord } from '../../../../shared/evals/run-record.ts';
import {
  scoreRun,
  trialsByCell,
  type CellScore,
  type ScoredRow,
  type ScoredRun,
} from '../../../../shared/evals/score.ts';
import type { Proportion } from '../../../../shared/evals/statistics.ts';
import { inEnglish } from '../../../../shared/messages/say.ts';

export interface ReportLine {
  row: ScoredRow;
  column: ScoredRun['columns'][number];
  cell: CellScore;
}

/** The grid as a flat list, case by case. */
export function reportLines({ rows, columns }: ScoredRun): ReportLine[] {
  return rows.flatMap((row) =>
    row.cells.flatMap((cell, index) => {
      const column = columns[index];
      return column ? { row, column, cell } : [];
    }),
  );
}

function estimateOf(value: Proportion | null): object | null {
  return value && { rate: value.rate, interval: [value.low, value.high] };
}

/** The JSON of `test --json`. `run` is what `merge-results` reads. */
export function jsonReport(record: RunRecord): object {
  const scored = scoreRun(record);
  const lines = reportLines(scored).filter(({ cell }) => !cell.skipped);
  const byCell = trialsByCell(record.trials);
  const common = ({ row, column, cell }: ReportLine): object => ({
    skill: row.case.skill,
    model: column.modelName,
    setup: column.setupName,
    baseline: column.role !== 'stack',
    runs: cell.runs,
    errors: cell.errors,
    verdict: cell.verdict,
    rate: null,
    interval: null,
    ...estimateOf(cell.rate),
    modelWritten: row.case.modelWritten,
    ...(cell.firstError !== null && { error: cell.firstError }),
  });
  const describeCase = (index: number): object[] =>
    record.plan.cases
      .slice(index, index + 1)
      .map((planned) => ({ skill: planned.skill, text: caseText(planned) }));
  const { passed, failed, errors } = scored.summary;

  return inEnglish({
    triggers: lines.flatMap((line) => {
      const { row, cell } = line;
      if (row.case.kind !== 'trigger') return [];
      const { query, shouldTrigger } = row.case;
      return {
        query,
        shouldTrigger,
        ...common(line),
        triggered: cell.rate?.count ?? 0,
        loadedInstead: Object.fromEntries(cell.loadedInstead),
      };
    }),
    tasks: lines.flatMap((line) => {
      const { row, column, cell } = line;
      if (row.case.kind !== 'task') return [];
      const trials = (byCell.get(cellId({ ...column, case: row.index })) ?? []).map(
        ({ checks, error }) => ({ checks, error }),
      );
      return {
        id: row.case.id,
        prompt: row.case.prompt,
        ...common(line),
        passed: cell.rate?.count ?? 0,
        trials,
      };
    }),
    summary: { passed, failed, errors },
    skipped: reportLines(scored).flatMap(({ row, column, cell }) =>
      cell.skipped
        ? {
            skill: row.case.skill,
            text: caseText(row.case),
            model: column.modelName,
            setup: column.setupName,
            reason: cell.skipped,
          }
        : [],
    ),
    missingTrials: scored.missingTrials,
    scores: scored.columns.map((column) => ({
      model: column.modelName,
      setup: column.setupName,
      passRate: estimateOf(column.passRate),
      precision: estimateOf(column.precision),
      recall: estimateOf(column.recall),
    })),
    comparisons: compareSetups(record).map(({ before, after, fixed, broke, ...measures }) => ({
      model: after.modelName,
      before: before.setupName,
      after: after.setupName,
      fixed: fixed.flatMap(describeCase),
      broke: broke.flatMap(describeCase),
      ...measures,
    })),
    notes: record.plan.notes,
    run: record,
  });
}
