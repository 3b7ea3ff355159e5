import { caseText, cellId } from '../../../../shared/evals/run-record.ts';
import { trialsByCell } from '../../../../shared/evals/score.ts';
import { reportLines, type ReportLine, type RunSummary } from '../../../../shared/evals/summary.ts';
import type { Proportion } from '../../../../shared/evals/statistics.ts';
import { inEnglish } from '../../../../shared/messages/say.ts';

function estimateOf(value: Proportion | null): object | null {
  return value && { rate: value.rate, interval: [value.low, value.high] };
}

/** The JSON of `test --json`. `run` is what `merge-results` reads. */
export function jsonReport(scored: RunSummary): object {
  const { record, improvement } = scored;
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
    verdict: scored.verdict,
    incomplete: scored.gaps,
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
    comparisons: scored.comparisons.map(({ before, after, fixed, broke, ...measures }) => ({
      model: after.modelName,
      beforeModel: before.modelName,
      before: before.setupName,
      after: after.setupName,
      fixed: fixed.flatMap(describeCase),
      broke: broke.flatMap(describeCase),
      ...measures,
    })),
    improvement: improvement && {
      skill: improvement.skill,
      winner: improvement.isPartial ? null : improvement.winner,
      candidates: improvement.candidates.map(({ name, description, training, heldOut, taken }) => ({
        setup: name,
        description,
        training: estimateOf(training.passRate),
        heldOut: estimateOf(heldOut.passRate),
        taken,
      })),
    },
    notes: scored.notes,
    run: record,
  });
}
