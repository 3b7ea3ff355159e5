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
import { SkillstackError } from '../errors.ts';
import { compareText } from '../stack/precedence.ts';
import { TEST_LIMITS } from './limits.ts';

/** Our own fields sit under this key, so that a file still works in other tools. */
export const OUR_KEY = 'skillstack';
export const ourFields = z.object({
  written_by: z.string().normalize('NFKC').trim().toLowerCase().nullish(),
});

export function malformed(file: string, fault: string): SkillstackError {
  return new SkillstackError('malformed-cases', `${file}: ${fault}.`, {
    nextStep: 'The file was left as it is. Correct it and try again.',
  });
}

export function checkCaseCount(count: number, file: string): void {
  if (count > TEST_LIMITS.cases) {
    throw malformed(file, `it holds ${count} cases, over the limit of ${TEST_LIMITS.cases}`);
  }
}

/** Comments and trailing commas are accepted, since these files are often typed. */
export function readJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return getNodeValue(tree);
  } catch (error) {
    if (error instanceof RangeError) throw malformed(file, 'it is nested too deeply');
    throw error;
  }
  const { offset = 0, error } = errors[0] ?? {};
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  const cause = /[“”‘’]/.test(text.charAt(offset))
    ? 'curly quotes where JSON needs straight ones'
    : printParseErrorCode(error ?? 4)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
  throw malformed(file, `line ${line} is not valid JSON (${cause})`);
}

const KINDS: Record<string, string> = { string: 'text', array: 'a list', object: 'an object' };

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  return issue.code === 'invalid_type'
    ? `must be ${KINDS[issue.expected] ?? issue.expected}`
    : undefined;
}

/** Reads each entry, or refuses with the first case and field that are wrong. */
export function readEntries<Entry>(
  entries: readonly unknown[],
  schema: z.ZodType<Entry>,
  file: string,
): Entry[] {
  checkCaseCount(entries.length, file);
  return entries.map((entry, index) => {
    const { data, error } = schema.safeParse(entry, { error: describeIssue });
    if (!error) return data;
    const { path = [], message } = error.issues[0] ?? {};
    const field = path.length > 0 ? `, field "${z.core.toDotPath(path)}",` : '';
    throw malformed(file, `case ${index + 1}${field} ${message}`);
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
  file: string,
): number {
  const essence = (one: Case): string =>
    JSON.stringify(Object.entries(one).sort(([left], [right]) => compareText(left, right)));
  const index = cases.map(essence).indexOf(essence(wanted));
  if (index >= 0) return index;
  throw new SkillstackError(
    'changed-on-disk',
    `That case has changed in ${file} since it was shown.`,
    {
      nextStep: 'Nothing was saved. Look at the cases again, then repeat your change.',
    },
  );
}
