import { LIMITS } from '../../../shared/limits.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { asError, childPath, type Backend, type Entry } from '../backends/index.ts';
import { pathWithin, UNFINISHED_WRITE } from '../storage/index.ts';
import type { SkillFile } from './loader.ts';

/** Folders that tools fill, which hold neither skills nor a skill's own files. */
export function isToolFolder(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__pycache__';
}

export function isVirtualEnvironment(entries: readonly Entry[]): boolean {
  return entries.some(({ name }) => name === 'pyvenv.cfg');
}

export function isSkillFileName(name: string): boolean {
  return name.toLowerCase() === SKILL_FILE.toLowerCase();
}

/**
 * The files that make up a skill, sorted, for showing and comparing. It leaves out tool folders,
 * virtual environments and links that lead out, so it is not the list to copy or delete by.
 */
export async function listFiles(
  backend: Backend,
  folder: string,
  skip: (path: string) => boolean = () => false,
): Promise<SkillFile[]> {
  const root = await backend.realPath?.(folder);
  const followed = new Set(['']);
  const paths: string[] = [];

  async function mayFollow(path: string, kind: Entry['kind']): Promise<boolean> {
    if (root === undefined || !backend.realPath || isSkillFileName(path)) return true;
    const target = pathWithin(root, await backend.realPath(childPath(folder, path)));
    if (target === null || skip(target)) return false;
    if (kind === 'file') return true;
    const isNew = !followed.has(target);
    followed.add(target);
    return isNew;
  }

  async function walk(parent: string, entries: Entry[], depth: number): Promise<void> {
    for (const { name, kind, linked } of entries) {
      const path = childPath(parent, name);
      if (paths.length >= LIMITS.archiveEntries) return;
      if (kind !== 'file' && kind !== 'folder') continue;
      if (skip(path) || name === '.DS_Store' || UNFINISHED_WRITE.test(name)) continue;
      if (linked && !(await mayFollow(path, kind))) continue;
      if (kind === 'file') paths.push(path);
      else if (!isToolFolder(name) && depth < LIMITS.scanDepth) {
        // A subfolder that cannot be read must not stop the skill from loading.
        const inner = await backend.list(childPath(folder, path)).catch(asError);
        if (!(inner instanceof Error) && !isVirtualEnvironment(inner))
          await walk(path, inner, depth + 1);
      }
    }
  }

  await walk('', await backend.list(folder), 0);
  paths.sort(compareText);
  const infos = await backend.stat(paths.map((path) => childPath(folder, path)));
  return paths.flatMap((path, index) => {
    const info = infos[index];
    return !info || info instanceof Error
      ? []
      : [{ path, size: info.size, executable: info.executable }];
  });
}
