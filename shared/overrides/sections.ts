import { readFrontmatter } from '../skill/frontmatter.ts';
import type { YamlEntry } from '../skill/yaml-tree.ts';

type Lines = readonly string[];

/** The same stretch of a file in each version. It is empty in a version that lacks it. */
export interface Section {
  base: Lines;
  override: Lines;
  below: Lines;
  isFields: boolean;
}

/** A key's lines, up to the next key. `head` is those above its first inner key, or else all. */
interface Field {
  lines: Lines;
  head: Lines;
  inner: Map<string, Field>;
  /** Of its inner keys. */
  indent: string;
}

const ABSENT: Field = { lines: [], head: [], inner: new Map(), indent: '' };

/** Cuts the lines from `start` to `end` at their keys. They stay whole unless each key begins a line, once. */
function toField(
  file: Lines,
  start: number,
  end: number,
  entries: readonly YamlEntry[],
  offsets: readonly number[],
): Field {
  const lines = file.slice(start, end);
  const starts = entries.map(({ keyRange }) =>
    offsets.findLastIndex((offset) => offset <= keyRange.start),
  );
  const indents = new Set(
    starts.map((line, at) =>
      file[line]?.slice(0, (entries[at]?.keyRange.start ?? 0) - (offsets[line] ?? 0)),
    ),
  );
  const whole = { ...ABSENT, lines, head: lines };
  const [indent = ''] = indents;
  // An alias has the keys of the value that it stands for, which lie elsewhere.
  if (
    indents.size !== 1 ||
    /\S/.test(indent) ||
    starts.some((line) => line <= start || line >= end)
  )
    return whole;
  const inner = new Map(
    entries.map(({ key, value }, at) => [
      key === 'allowed_tools' ? 'allowed-tools' : key,
      toField(
        file,
        starts[at] ?? end,
        starts[at + 1] ?? end,
        value.kind === 'map' ? value.entries : [],
        offsets,
      ),
    ]),
  );
  return inner.size === entries.length
    ? { lines, head: file.slice(start, starts[0]), inner, indent }
    : whole;
}

/** The frontmatter as one field, and the lines from its closing dashes on. */
function splitSkill(file: Lines): [fields: Field, rest: Lines] {
  const offsets: number[] = [];
  let length = 0;
  for (const line of file) {
    offsets.push(length);
    length += line.length + 1;
  }
  const { entries, end = 0 } = readFrontmatter(`${file.join('\n')}\n`) ?? {};
  const above = offsets.filter((offset) => offset < end);
  return [toField(file, 0, above.length, entries ?? [], above), file.slice(above.length)];
}

/** The override's order, with each key that only the lower copy has after the key that it follows there. */
function orderOfKeys(override: Field, below: Field): string[] {
  const keys = [...override.inner.keys()];
  let place = 0;
  for (const key of below.inner.keys()) {
    if (!override.inner.has(key)) keys.splice(place, 0, key);
    place = keys.indexOf(key) + 1;
  }
  return keys;
}

function fieldSections(base: Field, override: Field, below: Field): Section[] {
  const haveInnerKeys = [override, below, ...(base === ABSENT ? [] : [base])].every(
    ({ inner, indent }) => inner.size > 0 && indent === override.indent,
  );
  const part = haveInnerKeys ? 'head' : 'lines';
  const own = { base: base[part], override: override[part], below: below[part], isFields: true };
  if (!haveInnerKeys) return [own];
  return [
    own,
    ...orderOfKeys(override, below).flatMap((key) =>
      fieldSections(
        base.inner.get(key) ?? ABSENT,
        override.inner.get(key) ?? ABSENT,
        below.inner.get(key) ?? ABSENT,
      ),
    ),
  ];
}

/**
 * Pairs up the fields of a SKILL.md by key, wherever each side wrote them, so that a merge holds
 * no key twice. The sections follow the override, and hold each of its lines once.
 */
export function skillSections(base: Lines, override: Lines, below: Lines): Section[] {
  const [was, ours, theirs] = [splitSkill(base), splitSkill(override), splitSkill(below)];
  return [
    ...fieldSections(was[0], ours[0], theirs[0]),
    { base: was[1], override: ours[1], below: theirs[1], isFields: false },
  ];
}
