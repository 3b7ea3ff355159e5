import * as fc from 'fast-check';
import { expect, test } from 'vitest';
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
    { 'SKILL.md': '--- key --- a b c' },
    { 'SKILL.md': '--- ours --- a b1 c' },
    { 'SKILL.md': '--- theirs --- a b2 c' },
  );
  expect(conflictsOf(merge).map(({ passage }) => passage)).toMatchObject([
    { line: 2, original: ['key'], mayKeepBoth: false },
    { line: 5, linesBefore: ['---', 'a'], linesAfter: ['c'], mayKeepBoth: true },
  ]);
  expect(settleMerge(merge, ['below', 'both'])[0]!.lines!.join(' ')).toBe(
    '--- theirs --- a b1 b2 c',
  );
  expect(settleMerge(merge, ['override', 'below'])[0]!.lines!.join(' ')).toBe(
    '--- ours --- a b2 c',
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
