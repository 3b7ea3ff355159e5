import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { onTestFinished, vi } from 'vitest';
import { pathWithin } from '../electron/core/storage/index.ts';

/** Makes the code believe that it runs on Windows, until the test ends. */
export function pretendWindows() {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
}

function restoreAfterTest(spy: { mockRestore(): void }) {
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

/**
 * Windows' rule for a rename: EPERM if a folder is in the way, or while another program has either
 * file open, or any file in the folder. The antivirus here has whatever is about to be renamed
 * open for the first `tries` tries. Gives the sources of the refused renames.
 */
export function antivirus(tries: number) {
  pretendWindows();
  const { renameSync } = fs;
  const refused: string[] = [];
  restoreAfterTest(
    vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      const isHeld = refused.filter((path) => path === from).length < tries;
      if (!isHeld && !fs.lstatSync(to, { throwIfNoEntry: false })?.isDirectory())
        return renameSync(from, to);
      refused.push(String(from));
      throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM' });
    }),
  );
  return refused;
}

/**
 * Each of OneDrive's files and folders is a reparse point, which a listing reports as a link.
 * `lstat` shows what it is, and `readlink` fails with EINVAL, as both do for any plain file.
 */
export function oneDrive(folder: string) {
  const { readdirSync } = fs;
  const asLink = { isSymbolicLink: () => true, isFile: () => false, isDirectory: () => false };
  restoreAfterTest(
    vi.spyOn(fs, 'readdirSync').mockImplementation((path, options) => {
      const entries = readdirSync(path, options);
      if (pathWithin(folder, String(path)) === null) return entries;
      return entries.map((entry) =>
        entry instanceof fs.Dirent ? Object.assign(entry, asLink) : entry,
      );
    }),
  );
}
