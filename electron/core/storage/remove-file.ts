import fs from 'node:fs';
import { errorCode } from '../../../shared/errors.ts';

/**
 * Removes a file, if it is there. On Windows, the `rmSync` of Node 23 to 24.13 crashes or does
 * nothing when the path has a letter outside ASCII, as in many users' names.
 */
export function removeFile(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}
