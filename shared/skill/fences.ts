import { LIMITS } from '../limits.ts';
import { message } from '../messages/message.ts';
import { BLANK, readFieldLines } from './field-lines.ts';
import { intendedKey, KEY_LINE, startsWithKey } from './keys.ts';
import { recovered, type Finding, type TextRange } from './problem.ts';
import { insertAt, lineEndOf, linesOf, replaceRange, type Line } from './text-edits.ts';

/** The whole lines between the two `---`, and where the instructions start. */
export interface Fences extends TextRange {
  bodyStart: number;
  /** Set when it is not certain where the fields end. The text from here on may be instructions. */
  doubtFrom?: number;
  findings: Finding[];
}

/** `---`, and what word processors and slips of the finger make of it. */
const DASHES = /^[\s\p{Cf}]*(?:\\?[\p{Pd}−]{2,}|[–—―])[\s\p{Cf}]*$/u;
const CODE_FENCE = /^(`{3,})\w*\s*$/;
/** A title, a licence comment or a chat's opening words. Further down, `---` is just a rule. */
const MAX_LINES_ABOVE = 20;

function hasKnownKey(line: Line): boolean {
  const key = KEY_LINE.exec(line.text)?.[2];
  return key !== undefined && intendedKey(key) !== undefined;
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
  /** The first line, for as long as only fields have followed it. */
  let firstField: Line | undefined;
  for (const line of linesOf(text, 0, Math.min(text.length, LIMITS.frontmatterBytes))) {
    if (BLANK.test(line.text)) continue;
    const dashes = DASHES.test(line.text);
    if (linesAbove === 0 && dashes) return { line, dashes };
    if (linesAbove === 0 && hasKnownKey(line)) return { line, dashes };
    if (firstField && hasKnownKey(line)) return { line: firstField, dashes };
    if (linesAbove === 0 && /^[a-z][\w-]*:(?:\s|$)/.test(line.text)) firstField = line;
    else if (!/^(?:\s|- )/.test(line.text) && !startsWithKey(line.text)) firstField = undefined;
    if (candidate && hasKnownKey(line)) return { line: candidate, dashes: true };
    // Below other text, frontmatter in a code block is an example.
    if (linesAbove > 0 && CODE_FENCE.test(line.text)) return null;
    if (++linesAbove > MAX_LINES_ABOVE) return null;
    candidate = dashes ? line : undefined;
  }
  return null;
}

/** The next line that could close the frontmatter, and the lines above it. */
function findDashes(text: string, start: number, indent: number): { lines: Line[]; dashes?: Line } {
  const lines: Line[] = [];
  let lookalike: Line | undefined;
  let exact: Line | undefined;
  for (const line of linesOf(text, start)) {
    if (/^---[ \t]*$/.test(line.text)) exact = line;
    if (exact || line.start - start > LIMITS.frontmatterBytes) break;
    // Indented dashes may be inside a value.
    const atMargin = line.text.search(/\S/) <= Math.max(indent, 1);
    if (!lookalike && atMargin && (DASHES.test(line.text) || line.text === '...')) lookalike = line;
    lines.push(line);
  }
  const at = lookalike ? lines.indexOf(lookalike) : lines.length;
  if (lookalike && (!exact || readFieldLines(lines).count <= at + 1))
    return { lines: lines.slice(0, at), dashes: lookalike };
  return { lines, ...(exact && { dashes: exact }) };
}

function closedBy(line: Line): Omit<Fences, 'start'> {
  return { end: line.start, bodyStart: line.next, findings: checkDashes(line) };
}

function findClosing(text: string, start: number, indent: number): Omit<Fences, 'start'> {
  const { lines, dashes } = findDashes(text, start, indent);
  const { count, rest, endsClearly } = readFieldLines(lines);
  if (dashes && rest === 'fields') return closedBy(dashes);
  const last = lines[count - 1];
  if (last && DASHES.test(last.text)) return closedBy(last);

  const end = last?.next ?? start;
  const isSure = endsClearly && (!dashes || rest === 'instructions');
  const lineEnd = lineEndOf(text);
  const added = `${/[\r\n]/.test(text.charAt(end - 1)) ? '' : lineEnd}---${lineEnd}`;
  const next = lines.slice(count).find((line) => !BLANK.test(line.text));
  const cause =
    dashes && next && !isSure
      ? message('unclosed-frontmatter.perhaps', { text: next.text.trim().slice(0, 40) })
      : message('unclosed-frontmatter');
  const unclosed = recovered(last ?? { start, end }, cause, message('fix.add-closing-dashes'), [
    insertAt(end, added),
  ]);
  const read =
    dashes && rest === 'wrapped' ? closedBy(dashes) : { end, bodyStart: end, findings: [] };
  return { ...read, ...(!isSure && { doubtFrom: end }), findings: [unclosed, ...read.findings] };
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
    // Marks that pair up are the instructions' own code blocks.
    const marks = below.filter((line) => line.text.trimStart().startsWith(ticks));
    const closers = [below[0], below.at(-1)].filter((line) => line?.text.trim() === ticks);
    const closing = closers[0]?.start === bodyStart ? closers[0] : closers.at(-1);
    if (closing && marks.length % 2 === 1)
      edits.push({ start: closing.start, end: closing.next, text: '' });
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
  const closing = findClosing(text, start, line.text.search(/\S/));
  const cause = message('unopened-frontmatter');
  const openingFindings = dashes
    ? checkDashes(line)
    : [
        recovered(line, cause, message('fix.add-opening-dashes'), [
          insertAt(start, `---${lineEndOf(text)}`),
        ]),
      ];
  return {
    ...closing,
    start,
    findings: [
      ...checkAbove(text, line, closing.bodyStart),
      ...openingFindings,
      ...closing.findings,
    ],
  };
}
