import { message } from '../messages/message.ts';
import { readFullYaml } from './full-yaml.ts';
import { intendedKey, KEY_LINE, startsWithKey, TEXT_KEYS } from './keys.ts';
import { recovered, type Finding, type TextEdit } from './problem.ts';
import { repairByQuoting, repairCurlyQuotes } from './repair-value.ts';
import { applyEdits, linesOf, replaceRange, type Line } from './text-edits.ts';
import { isBareText } from './yaml-tree.ts';

/** A line with a key or a list's dash, and the lines that continue it. */
type Block = [head: Line, ...rest: Line[]];

interface Source {
  text: string;
  /** YAML can read all of it, so only what it would misread is repaired. */
  valid: boolean;
}

const LIST_ITEM = /^(\s*)(-)( +)/;
const BLOCK_TEXT = /^[|>][+\-\d]{0,2}(?:\s+#.*)?\s*$/;
/** Each level reads its lines again, so the depth bounds the work. */
const MAX_DEPTH = 4;

const indentOf = (line: Line): string =>
  line.text.slice(0, line.text.length - line.text.trimStart().length);
const spacesFor = (indent: string): string =>
  indent.replace(/[\t\u3000]/g, '  ').replace(/\s/g, ' ');
const widthOf = (line: Line): number => spacesFor(indentOf(line)).length;
const isContent = (line: Line): boolean => /^\s*[^\s#]/.test(line.text);
const headOf = (line: Line): string[] =>
  LIST_ITEM.exec(line.text) ?? KEY_LINE.exec(line.text) ?? [];

export function editsOf(findings: readonly Finding[]): TextEdit[] {
  return findings.flatMap(({ fix }) => fix?.edits ?? []);
}

/** A key that slipped to the right, below a value that was already complete. */
function isStrayKey(line: Line, above: Line): boolean {
  const value = above.text.slice(headOf(above)[0]?.length);
  const cannotWrap =
    intendedKey(headOf(above)[2] ?? '') === 'name' || /^(["']).*\1\s*$/.test(value);
  return (
    (cannotWrap || intendedKey(headOf(line)[2] ?? '') !== undefined) && /^[^|>&{[#]/.test(value)
  );
}

function splitBlocks(lines: readonly Line[], source: Source, depth: number): Block[] {
  const blocks: Block[] = [];
  const first = lines.find(isContent);
  const inList = depth > 0 && first !== undefined && LIST_ITEM.test(first.text);
  for (const line of lines) {
    const open = blocks.at(-1);
    const isHead = inList ? LIST_ITEM.test(line.text) : startsWithKey(line.text);
    const atMargin = first !== undefined && widthOf(line) <= widthOf(first);
    const stray = !source.valid && depth === 0 && open && isStrayKey(line, open[0]);
    // In valid YAML, whatever else starts at the margin is a key too, however odd.
    const oddKey = source.valid && !inList && atMargin && /^\s*(?!- |-$)[^\s#\]}]/.test(line.text);
    if ((isHead && (atMargin || stray)) || oddKey) blocks.push([line]);
    else open?.push(line);
  }
  for (const block of blocks) block.length = block.findLastIndex(isContent) + 1;
  return blocks.filter(([head]) => inList || startsWithKey(head.text));
}

function repairIndent(line: Line, wanted: string): Finding[] {
  const indent = indentOf(line);
  if (indent === wanted || line.text.trim() === '') return [];
  const range = { start: line.start, end: line.start + indent.length };
  const edits = [replaceRange(range, wanted)];
  if (/[^ ]/.test(indent)) {
    const cause = message(indent.includes('\t') ? 'tab-indent' : 'unusual-space.indent');
    return [recovered(range, cause, message('fix.indent-with-spaces'), edits)];
  }
  const cause = message('uneven-indent');
  return [recovered(line, cause, message('fix.correct-indent'), edits)];
}

function repairHead(line: Line, depth: number): Finding[] {
  const [head = '', indent = '', key = '', separator = ''] = headOf(line);
  const findings: Finding[] = [];
  const keyRange = {
    start: line.start + indent.length,
    end: line.start + indent.length + key.length,
  };
  const intended = depth === 0 ? intendedKey(key) : undefined;
  if (intended && intended !== key) {
    const cause = message('key-spelling', { key, intended });
    findings.push(
      recovered(keyRange, cause, message('fix.spell-key', { intended }), [
        replaceRange(keyRange, intended),
      ]),
    );
  }
  const range = { start: keyRange.end, end: line.start + head.length };
  const edits = [replaceRange(range, head === line.text ? ':' : ': ')];
  if (separator.includes('：')) {
    const cause = message('full-width-colon', { key });
    findings.push(recovered(range, cause, message('fix.plain-colon'), edits));
  } else if (/[^ \t:]/.test(separator)) {
    const cause = message('unusual-space.colon', { key });
    findings.push(recovered(range, cause, message('fix.plain-space'), edits));
  } else if (separator.endsWith(':') && head !== line.text) {
    const cause = message('no-space-after-colon', { key });
    findings.push(recovered(range, cause, message('fix.add-space'), edits));
  }
  return findings;
}

/** Whether YAML reads what follows a key, once `repairs` are made, as one value of the right kind. */
function isReadable(
  source: Source,
  block: Block,
  start: number,
  repairs: Finding[],
  textOnly: boolean,
): boolean {
  const edits = editsOf(repairs).map((edit) => ({
    ...edit,
    start: edit.start - start,
    end: edit.end - start,
  }));
  const value = applyEdits(source.text.slice(start, block.at(-1)?.end), edits);
  if (isBareText(value) || (source.valid && !textOnly)) return true;
  const alias = /^\*(\S+)$/.exec(value)?.[1];
  if (alias) return source.text.includes(`&${alias}`);
  // YAML would silently take the first word of “!Important” for a tag.
  if (textOnly && /^![^!]/.test(value)) return false;
  // And that of “&co letters” for an anchor, though nothing refers to it.
  const anchor = textOnly ? /^&(\S+)/.exec(value)?.[1] : undefined;
  if (anchor && !source.text.includes(`*${anchor}`)) return false;
  const result = readFullYaml(
    `${spacesFor(indentOf(block[0]))}key: ${value}\n`,
    (offset) => offset,
  );
  if (result.error || result.value.kind !== 'map') return false;
  const [entry, another] = result.value.entries;
  return !another && (!textOnly || entry?.value.kind === 'text');
}

function repairValue(source: Source, block: Block, depth: number): Finding[] {
  const [line, ...rest] = block;
  const [head = '', , typedKey = ''] = headOf(line);
  const key = (depth === 0 && intendedKey(typedKey)) || typedKey;
  const textOnly = depth === 0 && TEXT_KEYS.includes(key);
  const inline = line.text.slice(head.length);
  const start = line.start + head.length;
  const child = /^(?:#.*|&\S+\s*)?$/.test(inline) ? rest.find(isContent) : undefined;
  if (child && !textOnly && (startsWithKey(child.text) || LIST_ITEM.test(child.text))) {
    return depth < MAX_DEPTH ? repairLines(source, rest, depth + 1) : [];
  }
  if (key === '-' && startsWithKey(inline)) return [];

  const from = child ? child.start + indentOf(child).length : start;
  const typed = source.text.slice(from, block.at(-1)?.end).trimEnd();
  const range = { start: from, end: from + typed.length };
  const margin = `${spacesFor(indentOf(line))}  `;
  const indents = rest.filter(isContent).flatMap((wrapped) => {
    const indent = indentOf(wrapped);
    if (widthOf(wrapped) <= widthOf(line)) return repairIndent(wrapped, margin);
    return indent.startsWith(' ') ? [] : repairIndent(wrapped, spacesFor(indent));
  });
  const indentsAbove = indents.filter((repair) =>
    editsOf([repair]).every(({ end }) => end <= from),
  );
  const curly = repairCurlyQuotes(key, typed, range);
  if (curly) return [...indentsAbove, curly];
  if (source.valid && isReadable(source, block, start, [], textOnly) && !/\n[^ \r\n#]/.test(typed))
    return [];
  if (BLOCK_TEXT.test(inline) || isReadable(source, block, start, indents, textOnly))
    return indents;
  return [...indentsAbove, repairByQuoting(key, typed, range)];
}

function repairLines(source: Source, lines: readonly Line[], depth: number): Finding[] {
  const blocks = splitBlocks(lines, source, depth);
  const margin = blocks[0] ? spacesFor(indentOf(blocks[0][0])) : '';
  return blocks.flatMap((block) => [
    ...repairIndent(block[0], margin),
    ...repairHead(block[0], depth),
    ...repairValue(source, block, depth),
  ]);
}

/**
 * Finds what people type that YAML rejects or misreads. The findings' fixes do not overlap, so the
 * skill can be read from the text that applying all of them would give.
 */
export function repairYaml(text: string, start: number, valid: boolean): Finding[] {
  const lines = [...linesOf(text, start)];
  // Frontmatter written as JSON has no lines to repair.
  if (lines.find(isContent)?.text.trimStart().startsWith('{')) return [];
  return repairLines({ text, valid }, lines, 0);
}
