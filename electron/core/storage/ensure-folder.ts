import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode } from '../../../shared/errors.ts';

/** Makes a folder and those above it. Node's own `recursive` reports a read-only disk as ENOENT. */
export function ensureFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(path) === path) throw error;
    ensureFolder(dirname(path));
    mkdirSync(path);
  }
}
