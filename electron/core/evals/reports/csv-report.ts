import Papa from 'papaparse';
import { caseText, type RunRecord } from '../../../../shared/evals/run-record.ts';
import { scoreRun } from '../../../../shared/evals/score.ts';
import { describeCell } from '../../../../shared/evals/wording.ts';
import { say } from '../../../../shared/messages/say.ts';
import { reportLines } from './json-report.ts';

const FIELDS = [
  'skill',
  'kind',
  'query',
  'should_trigger',
  'model',
  'setup',
  'verdict',
  'runs',
  'errors',
  'hits',
  'rate',
  'low',
  'high',
  'model_written',
  'detail',
];

/** Papa's own pattern misses a formula that goes on over a line break or starts with a space. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

export function csvReport(record: RunRecord): string {
  const data = reportLines(scoreRun(record)).map(({ row, column, cell }) => [
    row.case.skill,
    row.case.kind,
    caseText(row.case),
    row.case.kind === 'trigger' ? row.case.shouldTrigger : '',
    column.modelName,
    say(column.setupName),
    cell.verdict ?? 'skipped',
    cell.runs,
    cell.errors,
    cell.rate?.count,
    ...[cell.rate?.rate, cell.rate?.low, cell.rate?.high].map((value) => value?.toFixed(4)),
    row.case.modelWritten,
    describeCell(row.case, cell),
  ]);
  // Without the mark, Excel reads UTF-8 as the system's old encoding.
  return `\ufeff${Papa.unparse({ fields: FIELDS, data }, { escapeFormulae: FORMULA })}\r\n`;
}
