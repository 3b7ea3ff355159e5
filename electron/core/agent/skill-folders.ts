import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Library } from '../library/create-library.ts';
import type { StackView } from '../library/stack-view.ts';
import { pathWithin } from '../storage/paths.ts';

/** Where a stack's skills really lie on disk, hidden and overridden ones included. */
export interface SkillFolders {
  layers: string[];
  /** From each copy's real folder to the paths of its SKILL.md. Links can give it several. */
  copies: Map<string, string[]>;
}

/** With every link resolved, as far as the path exists. */
export async function realPathSoFar(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPathSoFar(dirname(path)), basename(path)),
  );
}

/** The path itself, then each folder above it. */
export function pathAndParents(path: string): string[] {
  const paths = [path];
  for (let last = path; dirname(last) !== last; last = dirname(last)) paths.push(dirname(last));
  return paths;
}

async function findFolders(view: StackView): Promise<SkillFolders> {
  const found: SkillFolders = { layers: [], copies: new Map() };
  for (const { backend, copies } of view.layers) {
    if (!backend.realPath) continue;
    found.layers.push(await realPathSoFar(backend.locate('')));
    const folders = await Promise.all(
      copies.map(({ folder }) => realPathSoFar(backend.locate(folder))),
    );
    copies.forEach(({ path }, index) => {
      const folder = folders[index] ?? '';
      found.copies.set(folder, [...(found.copies.get(folder) ?? []), path]);
    });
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

/**
 * The folders that keep every other skill from a script. Whole layers where that will do, as the
 * sandbox takes one rule for each; single skills where they lie in the workspace or in this skill.
 */
export function foldersToHide(
  { layers, copies }: SkillFolders,
  root: string,
  workspace: string,
): string[] {
  const whole = new Set(layers.filter((layer) => layer !== workspace && layer !== root));
  const isCovered = (folder: string): boolean => {
    const nearest = pathAndParents(folder).find(
      (path) => whole.has(path) || path === workspace || path === root,
    );
    return nearest !== undefined && whole.has(nearest);
  };
  const single = [...copies.keys()].filter(
    (folder) => folder !== root && folder !== workspace && !isCovered(folder),
  );
  // A layer pointed at the whole disk must not take the system's programs away.
  return [...whole, ...single].filter((folder) => pathWithin(folder, '/usr/bin') === null);
}
