import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureFolder } from './ensure-folder.ts';
import { removeFile } from './remove-file.ts';
import { renameWhenFreeSync } from './rename.ts';

/** What a killed write leaves behind. */
export const UNFINISHED_WRITE = /^\.skillstack-[\da-f-]{36}\.tmp$/;

function modeFor(
  existing: fs.Stats | undefined,
  executable: boolean | undefined,
): number | undefined {
  const mode = existing && existing.mode & 0o7777;
  if (executable === undefined) return mode;
  if (mode === undefined) return executable ? 0o755 : undefined;
  if (executable === ((mode & 0o111) !== 0)) return mode;
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

/**
 * Leaves the file wholly old or wholly new, writing through links and keeping its mode.
 * write-file-atomic is not used because it ignores a short write: on a disk that fills up, it
 * would put half a file in place of the old one.
 */
export function writeAtomically(
  path: string,
  data: Uint8Array | string,
  options: { executable?: boolean } = {},
): void {
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  const target = existing ? fs.realpathSync.native(path) : path;
  // A rename would replace a read-only file without complaint.
  if (existing) fs.accessSync(target, fs.constants.W_OK);
  else ensureFolder(dirname(target));

  const mode = modeFor(existing, options.executable);
  const temporary = join(dirname(target), `.skillstack-${crypto.randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, data, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    renameWhenFreeSync(temporary, target);
  } catch (error) {
    if (fs.existsSync(temporary)) removeFile(temporary);
    // The message should name the user's file, not ours.
    throw error instanceof Error ? Object.assign(error, { path }) : error;
  }
}
