import { dirname } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Library, StackView } from '../library/index.ts';
import { createPacer, pathWithin, realPathOf } from '../storage/index.ts';

/** Where a stack's skills really lie on disk, hidden and overridden ones included. */
export interface SkillFolders {
  layers: string[];
  /** From each copy's real folder to the paths of its SKILL.md. Links can give it several. */
  copies: Map<string, string[]>;
}

/** The path itself, then each folder above it. */
export function pathAndParents(path: string): string[] {
  const paths = [path];
  for (let last = path; dirname(last) !== last; last = dirname(last)) paths.push(dirname(last));
  return paths;
}

async function findFolders(view: StackView): Promise<SkillFolders> {
  const found: SkillFolders = { layers: [], copies: new Map() };
  const pace = createPacer();
  for (const { backend, copies } of view.layers) {
    if (!backend.realPath) continue;
    found.layers.push(realPathOf(backend.locate('')));
    for (const { folder, path } of copies) {
      const real = realPathOf(backend.locate(folder));
      found.copies.set(real, [...(found.copies.get(real) ?? []), path]);
      await pace();
    }
  }
  return found;
}

export function createSkillFolders(
  library: Library,
): (stack: Stack | undefined) => Promise<SkillFolders> {
  const known = new WeakMap<StackView, Promise<SkillFolders>>();
  return async (stack) => {
    if (!stack) return { layers: [], copies: new Map() };
    const view = await library.view(stack);
    const folders = known.get(view) ?? findFolders(view);
    known.set(view, folders);
    return folders;
  };
}

/** bubblewrap takes 9,000 arguments, and each hidden folder needs four. */
const MOST_HIDDEN = 2000;

/**
 * The folders that keep every other skill from a script. Whole layers where that will do, as the
 * sandbox takes one rule for each; single skills where they lie in the workspace, in this skill or
 * behind a link. `ours`, the home and data folders, are hidden whole as well.
 */
export function foldersToHide(
  { layers, copies }: SkillFolders,
  ours: readonly string[],
  root: string,
  workspace: string,
): string[] {
  const whole = new Set(
    [...ours, ...layers].filter((folder) => folder !== workspace && folder !== root),
  );
  const isCovered = (folder: string): boolean => {
    const nearest = pathAndParents(folder).find(
      (path) => whole.has(path) || path === workspace || path === root,
    );
    return nearest !== undefined && whole.has(nearest);
  };
  const single = [...copies.keys()].filter(
    (folder) => folder !== root && folder !== workspace && !isCovered(folder),
  );
  if (single.length > MOST_HIDDEN) {
    throw userError('too-many-skills', { skills: single.length, limit: MOST_HIDDEN });
  }
  // A layer pointed at the whole disk must not take the system's programs away.
  return [...whole, ...single].filter((folder) => pathWithin(folder, '/usr/bin') === null);
}
