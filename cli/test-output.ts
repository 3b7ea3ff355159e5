import { styleText } from 'node:util';
import type { Command } from 'commander';
import { renderReport } from '../electron/core/evals/index.ts';
import type { Foundation } from '../electron/core/foundation.ts';
import { resolveUserPath, writeAtomically } from '../electron/core/storage/index.ts';
import { caseText, type RunRecord } from '../shared/evals/run-record.ts';
import type { Improvement } from '../shared/evals/improvement.ts';
import { reportLines, summariseRun, type RunSummary } from '../shared/evals/summary.ts';
import {
  describeGaps,
  describeImprovement,
  describeSides,
  describeTaken,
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
const EXIT_CODES = { pass: EXIT.fine, fail: EXIT.failed, inconclusive: EXIT.inconclusive } as const;
const VERDICT_WIDTH = describeVerdict('error').length;

export function addReportOptions(command: Command): Command {
  return command
    .option('--junit <file>', 'write a JUnit XML report')
    .option('--html <file>', 'write a self-contained HTML report')
    .option('--csv <file>', 'write a CSV report')
    .option('--json', 'print JSON');
}

function caseLines(scored: RunSummary): string[] {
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

function scoreLines({ columns }: RunSummary): string[] {
  return columns.flatMap((column) => [
    oneLine(`${describeColumn(column)}: ${describeSummary(column)}`),
    `  pass rate ${describeProportion(column.passRate)}, precision ${describeProportion(column.precision)}, recall ${describeProportion(column.recall)}`,
  ]);
}

function improvementLines(improvement: Improvement): string[] {
  return [
    ...improvement.candidates.flatMap((candidate) => [
      oneLine(`${say(candidate.name)}: ${candidate.description}`),
      `  training ${describeProportion(candidate.training.passRate)}, held out ${describeProportion(candidate.heldOut.passRate)}, taken from neighbours: ${describeTaken(candidate, improvement)}`,
    ]),
    oneLine(describeImprovement(improvement)),
  ];
}

export function terminalLines(run: RunSummary): string[] {
  const changed = (label: string, indexes: number[]): string[] =>
    indexes
      .flatMap((index) => run.record.plan.cases[index] ?? [])
      .map((planned) => `  ${label}: ${oneLine(caseText(planned))}`);
  return [
    ...caseLines(run),
    ...(run.improvement ? improvementLines(run.improvement) : scoreLines(run)),
    ...run.comparisons.flatMap((comparison) => [
      oneLine(`${describeSides(comparison)}: ${describeComparison(comparison)}`),
      ...changed('fixed', comparison.fixed),
      ...changed('broke', comparison.broke),
    ]),
    ...run.notes.map((note) => styleText('dim', oneLine(say(note)))),
    '',
    ...(run.gaps.length > 0 ? [styleText('yellow', oneLine(describeGaps(run.gaps)))] : []),
    styleText('bold', describeSummary(run.summary)),
  ];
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
  const run = summariseRun(record);
  for (const { format, path } of reports) writeAtomically(path, await renderReport(run, format));
  if (options.json) process.stdout.write(await renderReport(run, 'json'));
  else printLines(terminalLines(run));
  process.exitCode = EXIT_CODES[run.verdict];
}
