import { hashOf } from '../storage/index.ts';
import { inside, readWhole, type Place } from './place.ts';

export interface HashedFile {
  path: string;
  hash: string;
}

/**
 * The same for any two sorted lists of the same files with the same bytes. Permissions and the
 * form of accents in names do not count, since disks differ in what they keep of those.
 * Published notes and test runs store it, so it must not change.
 */
export function digestOf(files: readonly HashedFile[]): string {
  return hashOf(JSON.stringify(files.map(({ path, hash }) => [path.normalize(), hash])));
}

export async function hashFiles(skill: Place, paths: readonly string[]): Promise<HashedFile[]> {
  const hashed: HashedFile[] = [];
  for (const path of paths)
    hashed.push({ path, hash: hashOf(await readWhole(inside(skill, path))) });
  return hashed;
}
