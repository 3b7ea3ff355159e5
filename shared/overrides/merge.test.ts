import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fromLines, toLines } from '../compare/lines.ts';
import { conflictsOf, planMerge, settleMerge } from './merge.ts';

/** A word is a line, and a file whose content starts with `#` is binary. */
function version(files: Record<string, string>) {
  return new Map(
    Object.entries(files).map(([path, words]) => [
      path,
      { fingerprint: words, lines: words.startsWith('#') ? null : words.split(' ') },
    ]),
  );
}

const plan = (
  ...versions: [Record<string, string>, Record<string, string>, Record<string, string>]
) => planMerge(version(versions[0]), version(versions[1]), version(versions[2]));

test('takes what changed only below, and keeps what changed only in the override', () => {
  const merge = plan(
    { edited: 'a', removed: 'a', ours: 'a', dropped: 'a', same: 'a', both: 'a b c' },
    { edited: 'a', removed: 'a', ours: 'b', same: 'b', both: 'A b c', new: 'a' },
    { edited: '#b', added: 'a', ours: 'a', dropped: 'a', same: 'b', both: 'a b C' },
  );
  expect(conflictsOf(merge)).toEqual([]);
  expect(settleMerge(merge, [])).toEqual([
    { path: 'added', lines: null },
    { path: 'both', lines: ['A', 'b', 'C'] },
    { path: 'edited', lines: null },
    { path: 'removed', lines: null },
  ]);
});

test('each passage that both changed is settled by its own choice', () => {
  const merge = plan(
    { 'SKILL.md': '--- name:key --- a b c' },
    { 'SKILL.md': '--- name:ours --- a b1 c' },
    { 'SKILL.md': '--- name:theirs --- a b2 c' },
  );
  expect(conflictsOf(merge).map(({ passage }) => passage)).toMatchObject([
    { line: 2, original: ['name:key'], mayKeepBoth: false },
    { line: 5, linesBefore: ['---', 'a'], linesAfter: ['c'], mayKeepBoth: true },
  ]);
  expect(settleMerge(merge, ['below', 'both'])[0]!.lines!.join(' ')).toBe(
    '--- name:theirs --- a b1 b2 c',
  );
  expect(settleMerge(merge, ['override', 'below'])[0]!.lines!.join(' ')).toBe(
    '--- name:ours --- a b2 c',
  );
});

test('binary files, files added twice and a change against a removal are chosen whole', () => {
  const merge = plan(
    { binary: '#a', goneAbove: 'a', goneBelow: 'a' },
    { binary: '#b', goneBelow: 'b', twice: 'a' },
    { binary: '#c', goneAbove: 'b', twice: 'b' },
  );
  expect(
    conflictsOf(merge).map(({ path, override, below }) => [path, override.change, below.change]),
  ).toEqual([
    ['binary', 'changed', 'changed'],
    ['goneAbove', 'removed', 'changed'],
    ['goneBelow', 'changed', 'removed'],
    ['twice', 'added', 'added'],
  ]);
  const settled = settleMerge(merge, ['below', 'override', 'below', 'override']);
  expect(settled.map(({ path }) => path)).toEqual(['binary', 'goneBelow']);
});

test('keeping both sides loses no line that either side wrote', async () => {
  const base = ['1', '2', '3', '4', '5', '6'];
  const edits = (mark: string) =>
    fc
      .array(fc.integer({ min: 0, max: 3 }), { minLength: 6, maxLength: 6 })
      .map((kinds) =>
        base.flatMap((line, at) => [[line], [], [mark + line], [line, mark + line]][kinds[at]!]!),
      );
  await fc.assert(
    fc.property(edits('ours'), edits('theirs'), (ours, theirs) => {
      const merge = plan({ f: base.join(' ') }, { f: ours.join(' ') }, { f: theirs.join(' ') });
      const [file] = settleMerge(
        merge,
        conflictsOf(merge).map(() => 'both'),
      );
      const merged = file ? (file.lines ?? theirs) : ours;
      const written = [...ours, ...theirs].filter((line) => !base.includes(line));
      expect(merged).toEqual(expect.arrayContaining(written));
    }),
  );
});

test('lines are put back with the line ends that the file had', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom('', 'a', ' ')),
      fc.constantFrom('\n', '\r\n'),
      (lines, end) => {
        const text = lines.join(end);
        expect(fromLines(toLines(text), text)).toBe(text);
      },
    ),
  );
});

const skillVersion = (fields: string[]) => {
  const text = `---\n${fields.join('\n')}\n---\nText.`;
  return new Map([['SKILL.md', { fingerprint: text, lines: toLines(text) }]]);
};

test('a key that both sides added on different lines is a conflict', () => {
  const merge = planMerge(
    skillVersion(['name: memo', 'description: Memos']),
    skillVersion(['license: MIT', 'name: memo', 'description: Memos']),
    skillVersion(['name: memo', 'description: Memos', 'license: BSD']),
  );
  expect(conflictsOf(merge)).toMatchObject([
    {
      override: { lines: ['license: MIT'] },
      below: { lines: ['license: BSD'] },
      passage: { line: 2, mayKeepBoth: false },
    },
  ]);
});

test('wherever each side writes its keys, each is merged once, and only a disagreement is asked about', async () => {
  const some = (...keys: string[]) =>
    fc
      .shuffledSubarray(keys)
      .chain((chosen) =>
        fc.tuple(...chosen.map((key) => fc.constantFrom(`${key}: 1`, `${key}: 2`))),
      );
  const side = fc
    .tuple(some('a', 'b', 'c'), some('  x', '  y'))
    .map(([keys, labels]) => ['name: memo', ...keys, ['metadata:', ...labels, '  z: 1'].join('\n')])
    .chain((fields) => fc.shuffledSubarray(fields, { minLength: fields.length }));
  // This reader throws on a repeated key.
  const valuesOf = (lines: string[]) => {
    const { metadata, ...others } = parse(lines.join('\n'));
    return { ...others, ...metadata };
  };
  const property = fc.property(
    side,
    side,
    side,
    fc.constantFrom('override', 'below'),
    (base, ours, theirs, choice) => {
      const merge = planMerge(skillVersion(base), skillVersion(ours), skillVersion(theirs));
      const conflicts = conflictsOf(merge);
      const [file] = settleMerge(
        merge,
        conflicts.map(() => choice),
      );
      const merged = valuesOf(file ? (file.lines?.slice(1, -2) ?? theirs) : ours);
      const [was, above, below] = [base, ours, theirs].map(valuesOf);
      const keys = ['a', 'b', 'c', 'x', 'y'];
      const disputed = keys.filter((key) => new Set([was[key], above[key], below[key]]).size === 3);
      expect(conflicts).toHaveLength(disputed.length);
      for (const key of keys) {
        const takesBelow = disputed.includes(key) ? choice === 'below' : above[key] === was[key];
        expect(merged[key]).toBe((takesBelow ? below : above)[key]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
