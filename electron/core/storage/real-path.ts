import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Resolves the links in as much of the path as exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
