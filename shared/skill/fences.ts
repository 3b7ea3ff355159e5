import { LIMITS } from '../limits.ts';
import { message } from '../messages/message.ts';
import { intendedKey, KEY_LINE, startsWithKey } from './keys.ts';
import { recovered, type Finding, type TextRange } from './problem.ts';
import { insertAt, lineEndOf, linesOf, replaceRange, type Line } from './text-edits.ts';

/** The whole lines between the two `---`, and where the instructions start. */
export interface Fences extends TextRange {
  bodyStart: number;
  findings: Finding[];
}

/** `---`, and what word processors and slips of the finger make of it. */
const DASHES = /^[\s\p{Cf}]*(?:\\?[\p{Pd}−]{2,}|[–—―])[\s\p{Cf}]*$/u;
const BLANK = /^[\s\p{Cf}]*$/u;
const CODE_FENCE = /^(`{3,})\w*\s*$/;
/** A title, a licence comment or a chat's opening words. Further down, `---` is just a rule. */
const MAX_LINES_ABOVE = 20;

function hasKnownKey(line: Line): boolean {
  const key = KEY_LINE.exec(line.text)?.[2];
  return key !== undefined && intendedKey(key) !== undefined;
}

function isProse({ text }: Line): boolean {
  return /^[^\s#]/.test(text) && !/^(?:- |[\]}])/.test(text) && !startsWithKey(text);
}

function checkDashes(line: Line): Finding[] {
  if (line.text === '---') return [];
  const cause =
    line.text.trim() === '---'
      ? message('untidy-dashes.spaces')
      : message('untidy-dashes', { typed: line.text.trim().slice(0, 12) });
  return [recovered(line, cause, message('fix.three-dashes'), [replaceRange(line, '---')])];
}

function findOpening(text: string): { line: Line; dashes: boolean } | null {
  let linesAbove = 0;
  let candidate: Line | undefined;
  for (const line of linesOf(text, 0, Math.min(text.length, LIMITS.frontmatterBytes))) {
    if (BLANK.test(line.text)) continue;
    const dashes = DASHES.test(line.text);
    if (linesAbove === 0 && (dashes || hasKnownKey(line))) return { line, dashes };
    if (candidate && hasKnownKey(line)) return { line: candidate, dashes: true };
    // Below other text, frontmatter in a code block is an example.
    if (linesAbove > 0 && CODE_FENCE.test(line.text)) return null;
    if (++linesAbove > MAX_LINES_ABOVE) return null;
    candidate = dashes ? line : undefined;
  }
  return null;
}

/** With no closing dashes, the frontmatter ends with the last line that looks like part of it. */
function naturalEnd(lines: readonly Line[], start: number): number {
  let end = start;
  for (const line of lines) {
    if (BLANK.test(line.text) || line.text.startsWith('#')) continue;
    const afterGap = line.start > end;
    if (isProse(line) || (afterGap && !hasKnownKey(line) && !/^\s/.test(line.text))) break;
    end = line.next;
  }
  return end;
}

/** Whether the dashes below these lines are a rule in the instructions: a heading and prose come first. */
function runsIntoBody(lines: readonly Line[]): boolean {
  const heading = lines.findIndex(
    (line, index) => /^#+ /.test(line.text) && lines[index - 1]?.text === '',
  );
  if (heading < 0) return false;
  const rest = lines.slice(heading);
  return rest.some(isProse) && !rest.some(hasKnownKey);
}

function findClosing(text: string, start: number, indent: number): Omit<Fences, 'start'> {
  const lines: Line[] = [];
  let lookalike: Line | undefined;
  let closing: Line | undefined;
  for (const line of linesOf(text, start)) {
    if (/^---[ \t]*$/.test(line.text)) closing = line;
    if (closing || line.start - start > LIMITS.frontmatterBytes) break;
    // Indented dashes may be inside a value.
    const atMargin = line.text.search(/\S/) <= Math.max(indent, 1);
    if (!lookalike && atMargin && (DASHES.test(line.text) || line.text === '...')) lookalike = line;
    lines.push(line);
  }
  if (lookalike) {
    const below = lines.slice(lines.indexOf(lookalike) + 1);
    if (!closing || !below.some(hasKnownKey)) closing = lookalike;
  }
  if (closing && (closing === lookalike || !runsIntoBody(lines))) {
    return { end: closing.start, bodyStart: closing.next, findings: checkDashes(closing) };
  }
  const end = naturalEnd(lines, start);
  const last = lines.findLast((line) => line.next <= end) ?? { start, end, next: end };
  const lineEnd = lineEndOf(text);
  const dashes = `${/[\r\n]/.test(text.charAt(end - 1)) ? '' : lineEnd}---${lineEnd}`;
  const cause = message('unclosed-frontmatter');
  const unclosed = recovered(last, cause, message('fix.add-closing-dashes'), [
    insertAt(end, dashes),
  ]);
  return { end, bodyStart: end, findings: [unclosed] };
}

function checkAbove(text: string, opening: Line, bodyStart: number): Finding[] {
  if (opening.start === 0) return [];
  const range = { start: 0, end: opening.start };
  const above = text.slice(0, opening.start);
  const edits = [replaceRange(range, '')];
  if (BLANK.test(above)) {
    const cause = message('blank-before-frontmatter');
    return [recovered(range, cause, message('fix.remove-blank-lines'), edits)];
  }
  const ticks = CODE_FENCE.exec(above.trim())?.[1];
  if (ticks) {
    const below = [...linesOf(text, bodyStart)].filter((line) => !BLANK.test(line.text));
    const closing = [below[0], below.at(-1)].find((line) => line?.text.trim() === ticks);
    if (closing) edits.push({ start: closing.start, end: closing.next, text: '' });
    const cause = message('code-block-around-frontmatter');
    return [recovered(range, cause, message('fix.remove-code-block'), edits)];
  }
  edits.push(
    insertAt(
      bodyStart,
      /[\r\n]/.test(text.charAt(bodyStart - 1)) ? above : lineEndOf(text) + above,
    ),
  );
  const cause = message('text-before-frontmatter');
  return [recovered(range, cause, message('fix.move-text-below'), edits)];
}

/** Finds the frontmatter, however untidily it is enclosed. Null when there is none. */
export function findFences(text: string): Fences | null {
  const opening = findOpening(text);
  if (!opening) return null;
  const { line, dashes } = opening;
  const start = dashes ? line.next : line.start;
  const { end, bodyStart, findings } = findClosing(text, start, line.text.search(/\S/));
  const cause = message('unopened-frontmatter');
  const openingFindings = dashes
    ? checkDashes(line)
    : [
        recovered(line, cause, message('fix.add-opening-dashes'), [
          insertAt(start, `---${lineEndOf(text)}`),
        ]),
      ];
  return {
    start,
    end,
    bodyStart,
    findings: [...checkAbove(text, line, bodyStart), ...openingFindings, ...findings],
  };
}
