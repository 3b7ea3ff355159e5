import Papa from 'papaparse';
import { message } from '../messages/message.ts';
import { checkCaseCount, malformed, type CaseSource } from './case-json.ts';
import { readYesOrNo, type TriggerCase } from './cases.ts';
import { readTriggerFile } from './trigger-file.ts';

const DELIMITERS = [',', '\t', ';', '|'];
/** Most specific first. */
const QUERY_HEADINGS = [
  'query',
  'queries',
  'prompt',
  'message',
  'request',
  'question',
  'input',
  'text',
];
const ANSWER_HEADINGS = ['shouldtrigger', 'shouldload', 'trigger', 'triggers', 'expected'];

interface Table {
  rows: string[][];
  /** The first row of cases. */
  start: number;
  queryColumn: number;
  answerColumn: number;
}

function findColumn(row: readonly string[], headings: readonly string[]): number {
  const cells = row.map((cell) =>
    cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^a-z]/g, ''),
  );
  return headings.map((heading) => cells.indexOf(heading)).find((column) => column >= 0) ?? -1;
}

/** Titles and notes may stand above the headings. */
function withHeadings(rows: string[][]): Table | undefined {
  for (const [index, row] of rows.entries()) {
    const queryColumn = findColumn(row, QUERY_HEADINGS);
    const answerColumn = findColumn(row, ANSWER_HEADINGS);
    if (queryColumn >= 0 && answerColumn >= 0)
      return { rows, start: index + 1, queryColumn, answerColumn };
  }
  return undefined;
}

/** Two columns copied from a spreadsheet without their headings. */
function withoutHeadings(rows: string[][]): Table | undefined {
  const first = rows.find((row) => row.some((cell) => cell.trim())) ?? [];
  const filled = first.flatMap((cell, column) => (cell.trim() ? [column] : []));
  const answerColumn = filled.findLast((column) => readYesOrNo(first[column]) !== undefined);
  const queryColumn = filled.find((column) => column !== answerColumn);
  if (filled.length !== 2 || answerColumn === undefined || queryColumn === undefined)
    return undefined;
  return { rows, start: 0, queryColumn, answerColumn };
}

function readRows(
  { rows, start, queryColumn, answerColumn }: Table,
  file: CaseSource,
): TriggerCase[] {
  const headings = rows[start - 1];
  const width = headings?.length ?? Math.max(queryColumn, answerColumn) + 1;
  return rows.slice(start).flatMap((row, index) => {
    const query = row[queryColumn]?.trim() ?? '';
    const answer = row[answerColumn]?.trim() ?? '';
    const repeatsHeadings =
      query === headings?.[queryColumn]?.trim() && answer === headings[answerColumn]?.trim();
    if ((!query && !answer) || repeatsHeadings) return [];
    const place = { row: start + index + 1 };
    // An unquoted comma in the message shifts the answer, and "well, no" would then be read as no.
    if (row.slice(width).some((cell) => cell.trim())) {
      throw malformed(file, message('case-fault.extra-cells', place));
    }
    if (!query) throw malformed(file, message('case-fault.no-query', place));
    const shouldTrigger = readYesOrNo(answer);
    if (shouldTrigger === undefined) {
      const found = JSON.stringify(answer.slice(0, 40));
      throw malformed(
        file,
        answer
          ? message('case-fault.answer', { ...place, found })
          : message('case-fault.no-answer', place),
      );
    }
    return [{ query, shouldTrigger, modelWritten: false }];
  });
}

function readTable(text: string, file: CaseSource): TriggerCase[] {
  // Messages are full of commas, which misleads a guess by counting. The headings decide instead.
  const lines = text.replace(/\r\n?/g, '\n');
  const readings = DELIMITERS.map((delimiter) =>
    Papa.parse<string[]>(lines, { delimiter, newline: '\n' }),
  );
  for (const locate of [withHeadings, withoutHeadings]) {
    for (const { data, errors } of readings) {
      const table = locate(data);
      if (!table) continue;
      const [error] = errors;
      if (error)
        throw malformed(file, message('case-fault.open-quote', { row: (error.row ?? 0) + 1 }));
      return readRows(table, file);
    }
  }
  throw malformed(file, message('case-fault.no-columns'));
}

/** Trigger cases from JSON, a CSV file, or cells pasted from a spreadsheet. */
export function importTriggerCases(given: string, file: CaseSource): TriggerCase[] {
  // Cases copied from a chat come in a code fence. Its line is emptied, to keep the line numbers.
  const text = given.replace(/^\s*```\w*(?=[\r\n])/, '').replace(/(?<=[\r\n])```\s*$/, '');
  const isJson =
    (typeof file === 'string' && /\.json$/i.test(file)) || /^\s*(\[\s*[{\]/]|\{\s*")/.test(text);
  const cases = isJson ? readTriggerFile(text, file) : readTable(text, file);
  checkCaseCount(cases.length, file);
  return cases;
}
