import { intendedKey, KEY_LINE, startsWithKey } from './keys.ts';
import { CONTROL_CHARACTERS, type Line } from './text-edits.ts';

/*
 * Three dashes close the frontmatter, but in Markdown they are also a rule. If the closing ones are
 * lost, the next rule looks like them. So the lines are judged by what they say, not by the dashes.
 */

export const BLANK = /^[\s\p{Cf}]*$/u;
const LIST_ITEM = /^\s*-(?:\s|$)/;
const CODE_BLOCK = /^(?:```|~~~)/;
const BLOCK_TEXT = /^[|>][+\-\d]{0,2}(?:\s+#.*)?$/;
/** Nothing follows the key on its line, so its value is below. */
const NO_VALUE = /^(?:#.*|&\S+)?$/;
/** Spelled as programs spell keys, and not as people begin sentences. */
const PLAIN_KEY = /^(?:[a-z_$<][\w$<./:-]*|["'].*["'])$/;
const SENTENCE_END = /[.!?。！？]["'”’)*]*\s*$/;
const REQUIRED = new Set(['name', 'description']);

interface Field {
  /** As it was meant, if it is a known one. */
  key: string;
  typed: string;
  known: boolean;
  value: string;
}

export interface FieldLines {
  /** How many lines, from the first, are taken for fields without a doubt. */
  count: number;
  /**
   * What the other lines are, if dashes follow them. `wrapped` is more likely fields than
   * instructions, and `unclear` the other way round.
   */
  rest: 'fields' | 'wrapped' | 'unclear' | 'instructions';
  /** With no dashes to go by, whether it is plain that the fields end after `count` lines. */
  endsClearly: boolean;
}

const isBlank = (text: string): boolean => BLANK.test(text);
const indentOf = (text: string): number => text.search(/\S/);
const isHeading = (text: string): boolean =>
  /^#+\s/.test(text) && !/^#\s+(?:[a-z][\w-]*:|- |\s)/.test(text);

function fieldOn(text: string): Field | undefined {
  if (!startsWithKey(text)) return undefined;
  const [head = '', , typed = ''] = KEY_LINE.exec(text) ?? [];
  const intended = intendedKey(typed);
  const value = text.slice(head.length).trim();
  return { key: intended ?? typed, typed, known: intended !== undefined, value };
}

/** Neither a key, a comment nor any other mark of YAML's. */
function isProse(text: string): boolean {
  return !/^(?:#|[?:] |[\]}]|[^\s*`]+:(?:\s|$))/.test(text) && !fieldOn(text);
}

interface Scan {
  count: number;
  /** The last field among those lines. */
  last: Field | undefined;
  keys: Set<string>;
  /** The last of those lines could also open the instructions. */
  endsOddly: boolean;
}

/** Follows the fields from the top. After a gap or other text, only a known key takes them up again. */
function scanFields(lines: readonly string[], margin: number): Scan {
  const scan: Scan = { count: 0, last: undefined, keys: new Set(), endsOddly: false };
  let [gap, strayed, prose] = [false, false, false];
  for (const [index, text] of lines.entries()) {
    const indented = indentOf(text) > margin;
    if (!indented && CODE_BLOCK.test(text) && (gap || scan.keys.has('description'))) break;
    if (isBlank(text) || (!indented && text.trimStart().startsWith('#'))) {
      gap ||= isBlank(text) || isHeading(text);
      continue;
    }
    const field = fieldOn(text);
    const value = scan.last?.value ?? '';
    const [inBlock, inNest] = [BLOCK_TEXT.test(value), NO_VALUE.test(value)];
    const follows = !gap && !strayed;
    const isNew = field?.known === true && !scan.keys.has(field.key);
    let belongs: boolean;
    if (indented) {
      const above = lines[scan.count - 1] ?? '';
      belongs = follows || (!strayed && (inBlock || (inNest && indentOf(text) <= indentOf(above))));
    } else if (field) {
      const isPlain = PLAIN_KEY.test(field.typed);
      const resumes = isNew && (REQUIRED.has(field.key) || (isPlain && !(prose && gap)));
      belongs = resumes || (follows && (isPlain || (isNew && !SENTENCE_END.test(field.value))));
    } else {
      const inList = inNest && LIST_ITEM.test(text) && !LIST_ITEM.test(lines[index - 1] ?? '');
      const listGoesOn =
        inNest && LIST_ITEM.test(text) && (lines[scan.count - 1] ?? '').startsWith('-');
      const isBracket = /^\s*[\]}]/.test(text) || (scan.count === 0 && /^\s*\{/.test(text));
      belongs = follows && (inList || listGoesOn || isBracket);
    }
    if (!belongs) {
      strayed = true;
      prose ||= !indented && isProse(text);
      continue;
    }
    // A key that slipped to the right is still a field of its own.
    const opens = field && (!indented || (isNew && !inBlock && !inNest));
    if (opens) {
      scan.endsOddly = scan.keys.has(field.key) || (!field.known && SENTENCE_END.test(text));
      scan.keys.add(field.key);
      scan.last = field;
    } else scan.endsOddly = !inBlock && (inNest ? !field && SENTENCE_END.test(text) : indented);
    scan.count = index + 1;
    [gap, strayed, prose] = [false, false, false];
  }
  return scan;
}

/** Whether a line picks up a sentence that the one above left unfinished. */
function continues(above: string, text: string): boolean {
  const { value = above } = fieldOn(above) ?? {};
  if (value === '' || BLOCK_TEXT.test(value)) return true;
  return /^\p{Ll}/u.test(text) && !SENTENCE_END.test(above) && !/^(["']).*\1$/.test(value);
}

/** The lines at the margin that YAML has no place for. A list may stand there, below its key. */
function proseAmong(lines: readonly string[], margin: number): number[] {
  let listMayFollow = false;
  return lines.flatMap((text, index) => {
    if (isBlank(text) || indentOf(text) > margin) return [];
    if (LIST_ITEM.test(text)) return listMayFollow ? [] : [index];
    if (!text.startsWith('#')) listMayFollow = fieldOn(text)?.value === '';
    return isProse(text.trimStart()) ? [index] : [];
  });
}

function judgeRest(lines: readonly string[], scan: Scan, margin: number): FieldLines['rest'] {
  const rest = lines.slice(scan.count);
  const content = rest.filter((text) => !isBlank(text));
  const [first] = content;
  if (first === undefined || scan.count === 0) return 'fields';
  // Git's conflict marks among the fields are an error of their own.
  if (lines.slice(0, scan.count + 1).some((text) => text.startsWith('<<<<<<< '))) return 'fields';
  const atMargin = content.filter((text) => indentOf(text) <= margin);
  const fields = atMargin.flatMap((text) => fieldOn(text) ?? []);
  const prose = proseAmong(rest, margin);
  const hasGap = content.length < rest.length;
  // A rule nearly always has a blank line above it, and closing dashes hardly ever.
  const endsInGap = isBlank(rest.at(-1) ?? '');
  const repeats = fields.some(({ key, known }) => known && scan.keys.has(key));
  // Such as “Important: be brief.”, which YAML takes for a field.
  const isSpoken = fields.some(
    ({ typed }) =>
      typed.startsWith('*') ||
      (!PLAIN_KEY.test(typed) && content.some((text) => SENTENCE_END.test(text))),
  );

  if (prose.length === 0) {
    const hasSentence = isSpoken && (hasGap || scan.keys.has('description'));
    if (!hasGap) {
      if (hasSentence && atMargin.some(isHeading)) return 'unclear';
      const respelt = fields.some(({ typed, key }) => typed !== key && scan.keys.has(key));
      return hasSentence || respelt ? 'wrapped' : 'fields';
    }
    const isWordy = ({ typed, value }: Field): boolean =>
      !PLAIN_KEY.test(typed) && (value === '' || /\s/.test(typed + value));
    const readsAsText = endsInGap
      ? atMargin.some(isHeading) ||
        indentOf(first) > margin ||
        fields.some((field) => isWordy(field) || SENTENCE_END.test(field.value))
      : isHeading(content.at(-1) ?? '') || (atMargin.some(isHeading) && fields.some(isWordy));
    if (hasSentence || readsAsText) return 'unclear';
    return repeats ? 'wrapped' : 'fields';
  }

  const isMarkdown = atMargin.some((text) => isHeading(text) || CODE_BLOCK.test(text));
  if (!isMarkdown && scan.last?.key !== 'name') {
    const above = (index: number): string => lines[scan.count + index - 1] ?? '';
    const mayWrap = scan.last?.key === 'description' || scan.last?.key === 'compatibility';
    if (!hasGap && mayWrap) {
      const isOneSentence = prose.every((index) => continues(above(index), rest[index] ?? ''));
      return isOneSentence && !repeats && !isSpoken ? 'fields' : 'wrapped';
    }
    const goesOn = fields.some(({ typed, key, known }) => known && typed === key);
    if (goesOn && !repeats && !endsInGap) return 'wrapped';
  }
  return endsInGap && (isMarkdown || isBlank(rest[0] ?? '')) ? 'instructions' : 'unclear';
}

/** Judges the lines below the opening dashes, up to the next dashes or the end of the file. */
export function readFieldLines(below: readonly Line[]): FieldLines {
  const lines = below.map(({ text }) => text.replace(CONTROL_CHARACTERS, ''));
  const margin = indentOf(lines.find((text) => /^\s*[^\s#]/.test(text)) ?? '');
  const scan = scanFields(lines, Math.max(margin, 0));
  const rest = lines.slice(scan.count);
  const next = rest.find((text) => !isBlank(text) && !text.startsWith('#')) ?? '';
  const nextField = fieldOn(next);
  const mayGoOn =
    next === rest[0]
      ? nextField !== undefined || continues(lines[scan.count - 1] ?? '', next)
      : indentOf(next) > margin || PLAIN_KEY.test(nextField?.typed ?? '');
  return {
    count: scan.count,
    rest: judgeRest(lines, scan, Math.max(margin, 0)),
    endsClearly: !scan.endsOddly && !mayGoOn,
  };
}
