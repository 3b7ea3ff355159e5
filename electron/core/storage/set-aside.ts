import { existsSync } from 'node:fs';
import { renameWhenFreeSync } from './rename.ts';

/** Renames a file that cannot be used, with SQLite's companions, and returns its new path. */
export function setAside(path: string): string {
  const kept = `${path}.set-aside-${new Date().toISOString().replaceAll(':', '-')}`;
  for (const suffix of ['', '-wal', '-shm']) {
    if (existsSync(path + suffix)) renameWhenFreeSync(path + suffix, kept + suffix);
  }
  return kept;
}
