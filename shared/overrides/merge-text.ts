import { parseSkill } from '../skill/parse-skill.ts';
import { SKILL_FILE } from '../skill/skill.ts';
import { planMerge, type Conflict, type SkillVersion } from './merge.ts';

/** The lines of `original` from `start` to `end` became `lines`. */
interface Edit {
  start: number;
  end: number;
  lines: readonly string[];
}

function editOf(original: readonly string[], edited: readonly string[]): Edit {
  const shorter = Math.min(original.length, edited.length);
  let [start, kept] = [0, 0];
  while (start < shorter && original[start] === edited[start]) start++;
  while (start + kept < shorter && original.at(-kept - 1) === edited.at(-kept - 1)) kept++;
  return { start, end: original.length - kept, lines: edited.slice(start, edited.length - kept) };
}

/** A three-way merge calls edits to neighbouring lines a conflict, though they share no line. */
function sideBySide({ passage, override, below }: Conflict): string[] | null {
  if (!passage || !override.lines || !below.lines) return null;
  const { original } = passage;
  const [ours, theirs] = [editOf(original, override.lines), editOf(original, below.lines)];
  const oursIsFirst = ours.end <= theirs.start;
  // Either they overlap, or both were inserted at one place, in no known order.
  if (oursIsFirst === theirs.end <= ours.start) return null;
  const [first, second] = oursIsFirst ? [ours, theirs] : [theirs, ours];
  return [
    ...original.slice(0, first.start),
    ...first.lines,
    ...original.slice(first.end, second.start),
    ...second.lines,
    ...original.slice(second.end),
  ];
}

const problemsIn = (text: string): string[] =>
  parseSkill(text, { folderName: '' })
    .findings.filter(({ severity }) => severity !== 'hint')
    .map(({ code }) => code);

/** Two edits of one file together. Null if they touch the same line, or would damage the skill. */
export function mergeText(file: string, base: string, mine: string, theirs: string): string | null {
  // Each line keeps its CR, so that line ends stay as they are.
  const version = (text: string): SkillVersion =>
    new Map([[file, { fingerprint: `text:${text}`, lines: text.split('\n') }]]);
  const [plan] = planMerge(version(base), version(mine), version(theirs));
  if (plan?.action !== 'combine') return plan ? theirs : mine;
  const parts = plan.parts.map((part) => ('path' in part ? sideBySide(part) : part));
  if (parts.includes(null)) return null;
  const merged = parts.flat().join('\n');
  if (file.toLowerCase() !== SKILL_FILE.toLowerCase()) return merged;
  const known = new Set([mine, theirs].flatMap(problemsIn));
  return problemsIn(merged).every((code) => known.has(code)) ? merged : null;
}
