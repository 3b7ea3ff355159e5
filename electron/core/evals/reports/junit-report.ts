import junit from 'junit-report-builder';
import { caseText, cellId, type RunRecord } from '../../../../shared/evals/run-record.ts';
import { scoreRun, trialsByCell } from '../../../../shared/evals/score.ts';
import {
  describeCell,
  describeColumn,
  describeExpectation,
} from '../../../../shared/evals/wording.ts';
import { reportLines } from './json-report.ts';

/** Baselines are left out: a CI system would take their failures for the skill's. */
export function junitReport(record: RunRecord): string {
  const builder = junit.newBuilder().name('Skillstack');
  const byCell = trialsByCell(record.trials);
  const lines = reportLines(scoreRun(record)).filter(({ column }) => column.role === 'stack');
  for (const [name, group] of Map.groupBy(
    lines,
    ({ row, column }) => `${row.case.skill} · ${describeColumn(column)}`,
  )) {
    const suite = builder.testSuite().name(name).timestamp(record.startedAt.slice(0, 19));
    for (const { row, column, cell } of group) {
      const trials = byCell.get(cellId({ ...column, case: row.index })) ?? [];
      const test = suite
        .testCase()
        .className(name)
        .name(`${describeExpectation(row.case)}: ${caseText(row.case)}`)
        .time(trials.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000);
      if (cell.skipped) test.skipped();
      if (cell.verdict === 'fail') test.failure(describeCell(row.case, cell));
      if (cell.verdict === 'error') test.error(describeCell(row.case, cell));
    }
  }
  return `${builder.build()}\n`;
}
