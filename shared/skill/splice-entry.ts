import { linesOfEntry } from './frontmatter.ts';
import type { TextEdit } from './problem.ts';
import { insertAt, lineEndOf, replaceRange } from './text-edits.ts';
import { yamlText, type YamlEntry } from './yaml-tree.ts';

export function indentOfEntry(text: string, entry: YamlEntry): string {
  return text.slice(linesOfEntry(text, entry).start, entry.keyRange.start);
}

/** Gives an entry a new one-line value. Its key, and a comment after it, stay as they are. */
export function replaceValue(text: string, { keyRange, value }: YamlEntry, yaml: string): TextEdit {
  if (value.start === value.end) {
    const before = /\s/.test(text.charAt(value.start - 1)) ? '' : ' ';
    return insertAt(value.start, before + yaml + (text.charAt(value.end) === '#' ? ' ' : ''));
  }
  const between = text.slice(keyRange.end, value.start);
  if (/[\r\n]/.test(between)) {
    // The value began on a later line; it moves up, ahead of any comment on the key's line.
    const comments = /\s+#[^]*\S/.exec(between)?.[0] ?? '';
    return { start: keyRange.end, end: value.end, text: `: ${yaml}${comments}` };
  }
  const headerComment = /^[|>][+\-\d]*([ \t]+#[^\r\n]*)/.exec(text.slice(value.start, value.end));
  return replaceRange(value, yaml + (headerComment?.[1] ?? ''));
}

/** Adds a line at `offset`, which is the start of a line or the end of the text. */
export function insertEntry(
  text: string,
  offset: number,
  indent: string,
  key: string,
  yaml: string,
): TextEdit {
  const lineEnd = lineEndOf(text);
  const before = offset === 0 || /[\r\n]/.test(text.charAt(offset - 1)) ? '' : lineEnd;
  return insertAt(offset, `${before}${indent}${yamlText(key)}:${yaml && ` ${yaml}`}${lineEnd}`);
}
