import { onTestFinished } from 'vitest';
import { makeFolder, removeFolder, type Files } from './folders.ts';

/** A real folder holding `files`, removed when the test ends. */
export function temporaryFolder(files: Files = {}) {
  const folder = makeFolder(files);
  onTestFinished(() => removeFolder(folder));
  return folder;
}
