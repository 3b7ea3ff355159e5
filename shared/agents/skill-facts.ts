import { LIMITS } from '../limits.ts';
import { countCodePoints } from '../skill/text-edits.ts';
import type { TextFile } from '../skill/text-file.ts';
import {
  findEntry,
  isEmptyValue,
  toData,
  toText,
  type YamlEntry,
  type YamlValue,
} from '../skill/yaml-tree.ts';
import type { Case } from './cases.ts';
import { FIELDS, readEntries, type Fault } from './read-entries.ts';

/** What a SKILL.md says, read once for all agents. */
export interface SkillFacts {
  cases: Case[];
  /** Where YAML refuses the frontmatter. */
  faults?: Fault[];
  /** Of the file's bytes, to tell a second copy from a second version. */
  hash?: string;
  name?: string | undefined;
  description?: string | undefined;
  /** Where the description is a YAML list. */
  descriptionItems?: string[] | undefined;
  whenToUse?: string | undefined;
  firstLine: string;
  bodyStart: number;
  /** The same file, for an agent that ends the frontmatter at any three dashes. */
  cutShort?: SkillFacts;
}

/** More than any agent shows of a line. */
const FIRST_LINE_LENGTH = 2000;

export function factsOfUnread(...cases: Case[]): SkillFacts {
  return { cases, firstLine: '', bodyStart: 0 };
}

function firstLineOf(text: string, from: number): string {
  const line = /\S.*/.exec(text.slice(from, from + LIMITS.frontmatterBytes))?.[0] ?? '';
  return line.slice(0, FIRST_LINE_LENGTH).trim();
}

function nameCases(value: YamlValue | undefined): Case[] {
  if (!value) return ['no-name'];
  const name = toText(value).trim();
  if (value.kind !== 'text' || name === '' || typeof toData(value) === 'boolean')
    return ['name-not-text'];
  const found: [Case, boolean][] = [
    ['number-name', value.bare && /^[+-]?\d+(?:\.\d+)?$/.test(name)],
    ['long-name', countCodePoints(name) > LIMITS.nameLength],
    ['name-characters', /[^\p{L}\p{M}\p{N}-]/u.test(name)],
    ['name-capitals', name !== name.toLowerCase()],
    ['name-script', /(?![a-zA-Z])\p{L}/u.test(name)],
  ];
  return applying(found);
}

function descriptionCases(value: YamlValue | undefined, source: string): Case[] {
  if (!value) return ['no-description'];
  if (value.kind === 'list') return ['list-description'];
  if (isEmptyValue(value)) return ['blank-description'];
  if (value.kind !== 'text' || typeof toData(value) !== 'string') return ['description-not-text'];
  return applying([
    ['empty-description', value.text.trim() === ''],
    ['long-description', countCodePoints(value.text.trim()) > LIMITS.descriptionLength],
    ['cut-by-comment', value.bare && /^[ \t]+#/.test(source.slice(value.end))],
  ]);
}

function keyCases(entries: readonly YamlEntry[]): Case[] {
  const repeated = [...Map.groupBy(entries, ({ key }) => key)].filter(
    ([, same]) => same.length > 1,
  );
  const textOf = (key: string): string => {
    const entry = findEntry(entries, key);
    return entry ? toText(entry.value) : '';
  };
  return applying([
    ['repeated-field', repeated.some(([key]) => FIELDS.includes(key))],
    ['repeated-key', repeated.some(([key]) => !FIELDS.includes(key))],
    ['manual-only', textOf('disable-model-invocation').toLowerCase() === 'true'],
    ['paths-only', !['', '[]'].includes(textOf('paths'))],
    ['globs-only', !['', '[]'].includes(textOf('globs'))],
  ]);
}

export function applying(candidates: readonly (readonly [Case, boolean])[]): Case[] {
  return candidates.flatMap(([found, applies]) => (applies ? [found] : []));
}

function readFields(
  text: string,
  start: number,
  end: number,
  bodyStart: number,
  fileCases: Case[],
): SkillFacts {
  const source = text.slice(start, end);
  const { entries, faults } = readEntries(source);
  const [name, description, whenToUse] = [...FIELDS, 'when_to_use'].map(
    (key) => findEntry(entries, key)?.value,
  );
  const asText = (value: YamlValue): string =>
    (value.kind === 'text'
      ? toText(value)
      : source.slice(value.start, value.end).replace(/\s+/g, ' ')
    ).trim();
  return {
    cases: [
      ...new Set([
        ...fileCases,
        ...faults.map((fault) => fault.case),
        ...nameCases(name),
        ...descriptionCases(description, source),
        ...keyCases(entries),
        ...applying([['control-character', /[^\P{Cc}\t\r\n]/u.test(source)]]),
      ]),
    ],
    faults,
    name: (name?.kind === 'text' && asText(name)) || undefined,
    description: description && asText(description),
    descriptionItems: description?.kind === 'list' ? description.items.map(toText) : undefined,
    whenToUse: whenToUse && asText(whenToUse),
    firstLine: firstLineOf(text, bodyStart),
    bodyStart,
  };
}

export function readSkillFacts({ text, encoding, clean }: TextFile): SkillFacts {
  if (encoding.startsWith('utf-16')) return factsOfUnread('not-utf8');
  if (/^---\r(?!\n)/.test(text)) return factsOfUnread('old-line-ends');
  const fileCases = applying([
    ['not-utf8', !clean],
    ['byte-order-mark', encoding === 'utf-8-bom'],
  ]);
  const withoutFrontmatter = (why: Case): SkillFacts => ({
    cases: [...fileCases, why],
    firstLine: firstLineOf(text, 0),
    bodyStart: 0,
  });

  const opening = /^---([ \t]*)\r?\n/.exec(text);
  if (!opening)
    return withoutFrontmatter(/^\s*\n---\s/.test(text) ? 'blank-first-line' : 'no-frontmatter');
  const start = opening[0].length;
  const closing = /^---([ \t]*)(?:\r?\n|$)/m.exec(text.slice(start));
  const firstDashes = text.indexOf('---', start);
  const end = closing ? start + closing.index : firstDashes;
  if (end - start > LIMITS.frontmatterBytes) return factsOfUnread('not-read');

  const untidy = applying([['untidy-dashes', Boolean(opening[1] || closing?.[1])]]);
  const facts = closing
    ? readFields(text, start, end, end + closing[0].length, [...fileCases, ...untidy])
    : withoutFrontmatter('unclosed-frontmatter');
  if (firstDashes < 0 || (closing && firstDashes === end)) return facts;

  const cutShort = readFields(text, start, firstDashes, firstDashes + 3, [
    ...fileCases,
    'inner-dashes',
  ]);
  // Cutting inside quotes leaves them open, which is a consequence and not a second fault.
  cutShort.cases = cutShort.cases.filter(
    (found) => found !== 'broken-field' || facts.cases.includes(found),
  );
  return { ...facts, cutShort };
}
