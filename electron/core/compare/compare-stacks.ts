import type {
  ChangedSide,
  StackChange,
  StackComparison,
} from '../../../shared/compare/comparison.ts';
import {
  compareFiles,
  type FileChange,
  type Fingerprints,
} from '../../../shared/compare/file-changes.ts';
import { winnerChanges, type WinnerChange } from '../../../shared/compare/winner-changes.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import { buildListing, listedSkills, skillBullet } from '../../../shared/stack/listing.ts';
import {
  toSkillInfo,
  visibleWinners,
  type LoadableCopy,
} from '../../../shared/stack/precedence.ts';
import { countTokens } from '../../../shared/tokens.ts';
import { lastSegment } from '../backends/index.ts';
import { problemsOf, type StackView } from '../library/index.ts';
import { createPacer } from '../storage/index.ts';
import { locateIn, readFileOf, type ReadFingerprints } from './compared-files.ts';

/** A longer text's tokens are estimated from samples, whose noise would drown a small change. */
const FULLY_COUNTED_CHARACTERS = 100_000;

export interface Comparing {
  readFingerprints: ReadFingerprints;
  signal?: AbortSignal | undefined;
}

export type ContentChange = WinnerChange & { files: FileChange[] };

/** The winners that differ in some file. Those that are the very same copy are not read. */
export async function contentChanges(
  before: StackView,
  after: StackView,
  { readFingerprints, signal }: Comparing,
): Promise<ContentChange[]> {
  const fingerprintsOf = async (
    view: StackView,
    copy: LoadableCopy | null,
  ): Promise<Fingerprints> =>
    copy ? (await readFingerprints(locateIn(view, copy))).exact : new Map();
  const pace = createPacer();
  const changes: ContentChange[] = [];
  for (const change of winnerChanges(before, after)) {
    signal?.throwIfAborted();
    const files = compareFiles(
      await fingerprintsOf(before, change.before),
      await fingerprintsOf(after, change.after),
    );
    if (files.length > 0) changes.push({ ...change, files });
    await pace();
  }
  return changes;
}

async function sideOf(view: StackView, copy: LoadableCopy | null): Promise<ChangedSide | null> {
  if (!copy) return null;
  const bytes = await readFileOf(locateIn(view, copy), lastSegment(copy.file));
  const { text, bodyStart } = parseSkillFile(bytes, { folderName: copy.name });
  return {
    layer: copy.layer,
    path: copy.path,
    description: copy.fields.description,
    tokens: await countTokens(text.slice(bodyStart)),
  };
}

async function listingTokens(
  before: LoadableCopy[],
  after: LoadableCopy[],
  changes: WinnerChange[],
): Promise<[number, number]> {
  const [left, right] = [
    buildListing(before.map(toSkillInfo)),
    buildListing(after.map(toSkillInfo)),
  ];
  const tokens = await countTokens(left);
  if (Math.min(left.length, right.length) <= FULLY_COUNTED_CHARACTERS)
    return [tokens, await countTokens(right)];
  const entries = (side: 'before' | 'after'): Promise<number> => {
    const skills = changes.flatMap((change) => change[side] ?? []).map(toSkillInfo);
    return countTokens(listedSkills(skills).map(skillBullet).join('\n'));
  };
  return [tokens, tokens - (await entries('before')) + (await entries('after'))];
}

export async function compareStacks(
  before: StackView,
  after: StackView,
  comparing: Comparing,
): Promise<StackComparison> {
  const found = await contentChanges(before, after, comparing);
  const pace = createPacer();
  const changes: StackChange[] = [];
  for (const change of found) {
    comparing.signal?.throwIfAborted();
    changes.push({
      ...change,
      before: await sideOf(before, change.before),
      after: await sideOf(after, change.after),
    });
    await pace();
  }
  const [left, right] = [visibleWinners(before), visibleWinners(after)];
  const tokens = await listingTokens(left, right, found);
  // A missing folder or a broken skill would otherwise look like a deliberate removal.
  const errors = [before, after].flatMap(problemsOf).filter(({ severity }) => severity === 'error');
  return {
    before: { name: before.stack.name, skills: left.length, listingTokens: tokens[0] },
    after: { name: after.stack.name, skills: right.length, listingTokens: tokens[1] },
    instructionTokens: changes.reduce(
      (sum, change) => sum + (change.after?.tokens ?? 0) - (change.before?.tokens ?? 0),
      0,
    ),
    changes,
    problems: [
      ...new Map(errors.map((problem) => [`${problem.code} ${problem.path}`, problem])).values(),
    ],
  };
}
