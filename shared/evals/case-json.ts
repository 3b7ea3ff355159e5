import {
  applyEdits,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  type FormattingOptions,
  type JSONPath,
  type ParseError,
} from 'jsonc-parser';
import { z } from 'zod';
import { SkillstackError, userError } from '../errors.ts';
import { listOf, message, verbatim, type Message } from '../messages/message.ts';
import { compareText } from '../stack/precedence.ts';
import { TEST_LIMITS } from './limits.ts';

/** Our own fields sit under this key, so that a file still works in other tools. */
export const OUR_KEY = 'skillstack';
export const ourFields = z.object({
  written_by: z.string().normalize('NFKC').trim().toLowerCase().nullish(),
});

/** What to call the cases in a message: the path of their file, or our words for them. */
export type CaseSource = string | Message;

export function malformed(file: CaseSource, fault: Message): SkillstackError {
  return userError('malformed-cases', { file, fault });
}

export function checkCaseCount(count: number, file: CaseSource): void {
  if (count > TEST_LIMITS.cases) {
    throw malformed(file, message('case-fault.too-many', { count, limit: TEST_LIMITS.cases }));
  }
}

/** Comments and trailing commas are accepted, since these files are often typed. */
export function readJson(text: string, file: CaseSource): unknown {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return getNodeValue(tree);
  } catch (error) {
    if (error instanceof RangeError) throw malformed(file, message('case-fault.too-deep'));
    throw error;
  }
  const { offset = 0, error } = errors[0] ?? {};
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  if (/[“”‘’]/.test(text.charAt(offset)))
    throw malformed(file, message('case-fault.curly-quotes', { line }));
  const cause = printParseErrorCode(error ?? 4)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw malformed(file, message('case-fault.not-json', { line, cause }));
}

/** Each kind of issue comes from one rule of a case: only `words` has a format, only a check is refined. */
function describeIssue(issue: z.core.$ZodIssue): Message {
  if (issue.code === 'invalid_value')
    return message('case-fault.one-of', { choices: listOf(issue.values.map(String)) });
  if (issue.code === 'custom') return message('case-fault.pattern');
  if (issue.input === undefined) return message('case-fault.missing');
  if (issue.code === 'invalid_type') return message('case-fault.type', { type: issue.expected });
  return issue.code === 'invalid_format' ? message('case-fault.empty') : verbatim(issue.message);
}

/** Reads each entry, or refuses with the first case and field that are wrong. */
export function readEntries<Entry>(
  entries: readonly unknown[],
  schema: z.ZodType<Entry>,
  file: CaseSource,
): Entry[] {
  checkCaseCount(entries.length, file);
  return entries.map((entry, index) => {
    const { data, error } = schema.safeParse(entry, { reportInput: true });
    if (!error) return data;
    const [issue] = error.issues;
    const values = { number: index + 1, fault: issue ? describeIssue(issue) : error.message };
    const field = z.core.toDotPath(issue?.path ?? []);
    throw malformed(
      file,
      field
        ? message('case-fault.field', { ...values, field })
        : message('case-fault.case', values),
    );
  });
}

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  return {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.length,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
}

/** Splices one value in, or out when it is undefined. The rest keeps its keys and spelling. */
export function setValue(text: string, path: JSONPath, value: unknown): string {
  return applyEdits(text, modify(text, path, value, { formattingOptions: formattingOf(text) }));
}

/** Adds all the entries in one splice: one splice for each would parse the file each time. */
export function appendEntries(text: string, path: JSONPath, entries: readonly object[]): string {
  if (entries.length === 0) return text;
  let marker = 'new-cases';
  while (text.includes(marker)) marker += '!';
  const marked = setValue(text, [...path, -1], marker);
  const at = marked.indexOf(`"${marker}"`);
  const { insertSpaces, tabSize, eol } = formattingOf(text);
  const newLine = `${eol}${/^[ \t]*/.exec(marked.slice(marked.lastIndexOf('\n', at) + 1, at))?.[0]}`;
  const added = entries
    .map((entry) => JSON.stringify(entry, null, insertSpaces ? tabSize : '\t'))
    .join(',\n');
  return (
    marked.slice(0, at) + added.replaceAll('\n', newLine) + marked.slice(at + marker.length + 2)
  );
}

/** jsonc-parser's own removal leaves a brace behind when the last entry touches the bracket. */
export function removeEntry(text: string, path: JSONPath, index: number): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const list = tree && findNodeAtLocation(tree, path);
  const [previous, entry, next] = [index - 1, index, index + 1].map((at) => list?.children?.[at]);
  if (!list || !entry) return text;
  if (next) return text.slice(0, entry.offset) + text.slice(next.offset);
  if (previous)
    return (
      text.slice(0, previous.offset + previous.length) + text.slice(entry.offset + entry.length)
    );
  return `${text.slice(0, list.offset)}[]${text.slice(list.offset + list.length)}`;
}

export function indexOfCase<Case extends object>(
  cases: readonly Case[],
  wanted: Case,
  file: CaseSource,
): number {
  const essence = (one: Case): string =>
    JSON.stringify(Object.entries(one).sort(([left], [right]) => compareText(left, right)));
  const index = cases.map(essence).indexOf(essence(wanted));
  if (index >= 0) return index;
  throw userError('changed-on-disk.case', { file });
}
