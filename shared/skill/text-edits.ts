import type { Finding, TextEdit, TextRange } from './problem.ts';

export interface Line extends TextRange {
  /** Without its line end. */
  text: string;
  /** Where the following line starts. */
  next: number;
}

/** The lines that start between two offsets, whichever line ends the text uses. */
export function* linesOf(text: string, from = 0, to = text.length): Generator<Line> {
  const lineEnd = /\r\n?|\n/g;
  for (let start = from; start < to;) {
    lineEnd.lastIndex = start;
    const end = lineEnd.exec(text)?.index ?? text.length;
    const next = end === text.length ? end : lineEnd.lastIndex;
    yield { start, end, next, text: text.slice(start, end) };
    start = next;
  }
}

/** A terminal's colour code counts as one. */
export const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r\x85](?:\[[\d;]*m)?/gu;

/** The line end that new lines of this text should use. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Makes each carriage return that stands alone a line feed. Offsets stay as they are. */
export function withoutLoneReturns(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

export function replaceRange({ start, end }: TextRange, text: string): TextEdit {
  return { start, end, text };
}

export function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function inOrder(edits: readonly TextEdit[]): TextEdit[] {
  return edits.toSorted((left, right) => left.start - right.start || left.end - right.end);
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let position = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** Turns an offset in the edited text into the matching offset in the text before the edits. */
export function offsetsBefore(edits: readonly TextEdit[]): (offset: number) => number {
  let growth = 0;
  const placed = inOrder(edits).map((edit) => {
    const start = edit.start + growth;
    growth += edit.text.length - (edit.end - edit.start);
    return { edit, start, end: start + edit.text.length };
  });
  return (offset) => {
    let [low, high] = [0, placed.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((placed[middle]?.start ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    const last = placed[low - 1];
    if (!last) return offset;
    return offset < last.end ? last.edit.start : last.edit.end + offset - last.end;
  };
}

/** The findings in the order of the text, each with the line that its range starts on. */
export function withLines(text: string, findings: readonly Finding[]): Finding[] {
  const lineEnd = /\r\n?|\n/g;
  let line = 1;
  let nextEnd = findings.length > 0 ? lineEnd.exec(text) : null;
  return findings
    .toSorted((left, right) => (left.range?.start ?? -1) - (right.range?.start ?? -1))
    .map((found) => {
      if (!found.range) return found;
      for (; nextEnd && lineEnd.lastIndex <= found.range.start; nextEnd = lineEnd.exec(text))
        line++;
      return { ...found, line };
    });
}

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}
