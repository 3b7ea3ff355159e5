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
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { listingParts } from '../../../shared/stack/listing.ts';
import { toSkillInfo, visibleWinners } from '../../../shared/stack/precedence.ts';
import { lastSegment } from '../backends/index.ts';
import { problemsOf, type StackView, type SumTokens } from '../library/index.ts';
import { createPacer } from '../storage/index.ts';
import { countTokens } from '../workers/index.ts';
import { locateIn, readFileOf, type ReadFingerprints } from './compared-files.ts';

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
  by: 'exact' | 'withModes' = 'exact',
): Promise<ContentChange[]> {
  const fingerprintsOf = async (view: StackView, copy: SkillCopy | null): Promise<Fingerprints> =>
    copy ? (await readFingerprints(locateIn(view, copy)))[by] : new Map();
  const pace = createPacer();
  const changes: ContentChange[] = [];
  for (const change of winnerChanges(before, after)) {
    signal?.throwIfAborted();
    const files = compareFiles(
      await fingerprintsOf(before, change.before),
      await fingerprintsOf(after, change.after),
    );
    if (files.length > 0 || change.fault) changes.push({ ...change, files });
    await pace();
  }
  return changes;
}

async function sideOf(view: StackView, copy: SkillCopy | null): Promise<ChangedSide | null> {
  if (!copy) return null;
  if (!copy.fields) return { layer: copy.layer, path: copy.path, description: '', tokens: 0 };
  const bytes = await readFileOf(locateIn(view, copy), lastSegment(copy.file));
  const { text, bodyStart } = parseSkillFile(bytes, { folderName: copy.name });
  return {
    layer: copy.layer,
    path: copy.path,
    description: copy.fields.description,
    tokens: await countTokens(text.slice(bodyStart)),
  };
}

export async function compareStacks(
  before: StackView,
  after: StackView,
  comparing: Comparing & { sumTokens: SumTokens },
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
  const totalsOf = async (view: StackView): Promise<StackComparison['before']> => {
    const winners = visibleWinners(view).map(toSkillInfo);
    const listingTokens = await comparing.sumTokens(listingParts(winners));
    return { name: view.stack.name, skills: winners.length, listingTokens };
  };
  // A missing folder would otherwise look like a deliberate removal.
  const errors = [before, after].flatMap(problemsOf).filter(({ severity }) => severity === 'error');
  return {
    before: await totalsOf(before),
    after: await totalsOf(after),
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
