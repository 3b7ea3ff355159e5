import { styleText } from 'node:util';
import type { Command } from 'commander';
import { renderReport, reportLines } from '../electron/core/evals/index.ts';
import type { Foundation } from '../electron/core/foundation.ts';
import { resolveUserPath, writeAtomically } from '../electron/core/storage/index.ts';
import { count } from '../shared/count.ts';
import { compareSetups } from '../shared/evals/compare.ts';
import { caseText, type RunRecord } from '../shared/evals/run-record.ts';
import { scoreRun, type ScoredRun } from '../shared/evals/score.ts';
import {
  describeCell,
  describeColumn,
  describeComparison,
  describeExpectation,
  describeProportion,
  describeSummary,
  describeVerdict,
} from '../shared/evals/wording.ts';
import { say } from '../shared/messages/say.ts';
import { EXIT, oneLine, printLines } from './output.ts';

export interface ReportOptions {
  junit?: string;
  html?: string;
  csv?: string;
  json?: boolean;
}

const COLOURS = { pass: 'green', fail: 'red', error: 'yellow' } as const;
const VERDICT_WIDTH = describeVerdict('error').length;

export function addReportOptions(command: Command): Command {
  return command
    .option('--junit <file>', 'write a JUnit XML report')
    .option('--html <file>', 'write a self-contained HTML report')
    .option('--csv <file>', 'write a CSV report')
    .option('--json', 'print JSON');
}

function caseLines(scored: ScoredRun): string[] {
  const groups = Map.groupBy(
    reportLines(scored).filter(({ cell }) => !cell.skipped),
    ({ row, column }) => `${row.case.skill} · ${describeColumn(column)}`,
  );
  return [...groups].flatMap(([heading, lines]) => [
    styleText('bold', oneLine(heading)),
    ...lines.flatMap(({ row, cell }) => {
      if (!cell.verdict) return [];
      const verdict = styleText(
        COLOURS[cell.verdict],
        describeVerdict(cell.verdict).padEnd(VERDICT_WIDTH),
      );
      const line = `  ${verdict}  ${oneLine(describeExpectation(row.case)).padEnd(15)}  ${oneLine(caseText(row.case))}`;
      const isPlainPass = cell.verdict === 'pass' && cell.errors === 0;
      return isPlainPass
        ? line
        : [
            line,
            `  ${' '.repeat(VERDICT_WIDTH)}  ${styleText('dim', oneLine(describeCell(row.case, cell)))}`,
          ];
    }),
    '',
  ]);
}

function printForPeople(record: RunRecord, scored: ScoredRun): void {
  const changed = (label: string, indexes: number[]): string[] =>
    indexes
      .flatMap((index) => record.plan.cases[index] ?? [])
      .map((planned) => `  ${label}: ${oneLine(caseText(planned))}`);
  printLines([
    ...caseLines(scored),
    ...scored.columns.flatMap((column) => [
      oneLine(`${describeColumn(column)}: ${describeSummary(column)}`),
      `  precision ${describeProportion(column.precision)}, recall ${describeProportion(column.recall)}`,
    ]),
    ...compareSetups(record).flatMap((comparison) => [
      oneLine(
        `${describeColumn(comparison.after)}, against ${say(comparison.before.setupName)}: ${describeComparison(comparison)}`,
      ),
      ...changed('fixed', comparison.fixed),
      ...changed('broke', comparison.broke),
    ]),
    ...record.plan.notes.map((note) => styleText('dim', oneLine(say(note)))),
    '',
    styleText(
      'bold',
      describeSummary(scored.summary) +
        (scored.missingTrials > 0 ? `; ${count(scored.missingTrials, 'trial')} not made` : ''),
    ),
  ]);
}

/** A failure is a finding even beside errors, unless the run stopped before all trials were made. */
function exitCode({ summary, missingTrials, rows }: ScoredRun): number {
  if (missingTrials > 0) return EXIT.inconclusive;
  if (summary.failed > 0) return EXIT.failed;
  return rows.some(({ cells }) => cells.some(({ verdict }) => verdict === 'error'))
    ? EXIT.inconclusive
    : EXIT.fine;
}

export async function reportRun(
  record: RunRecord,
  options: ReportOptions,
  { homeFolder, operations }: Foundation,
): Promise<void> {
  const reports = (['junit', 'html', 'csv'] as const).flatMap((format) => {
    const file = options[format];
    return file === undefined ? [] : { format, path: resolveUserPath(file, homeFolder) };
  });
  for (const { path } of reports) operations.gate.checkPath(path);
  for (const { format, path } of reports) writeAtomically(path, await renderReport(record, format));
  const scored = scoreRun(record);
  if (options.json) process.stdout.write(await renderReport(record, 'json'));
  else printForPeople(record, scored);
  process.exitCode = exitCode(scored);
}
