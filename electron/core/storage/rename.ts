import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { errorCode } from '../../../shared/errors.ts';

// Windows refuses a rename while another program has the file open, or any file in the folder.
// An antivirus, the search indexer and OneDrive each open a new file for a moment.
// graceful-fs gives up when the target exists, and stubborn-fs spins on every system's refusals.

const HELD = new Set(['EPERM', 'EACCES', 'EBUSY']);
const PAUSE_MS = 50;
/** Ten seconds, or two where waiting holds up the whole app. */
const TRIES = 200;
const BLOCKING_TRIES = 40;

/** False when another try may succeed. */
function tryRename(from: string, to: string, isLastTry: boolean): boolean {
  try {
    fs.renameSync(from, to);
    return true;
  } catch (error) {
    if (isLastTry || process.platform !== 'win32' || !HELD.has(errorCode(error) ?? '')) throw error;
    // A folder in the way gives the same error, and will not go.
    const isOther = from.toLowerCase() !== to.toLowerCase();
    if (isOther && fs.lstatSync(to, { throwIfNoEntry: false })?.isDirectory()) throw error;
    return false;
  }
}

/** Renames, waiting for another program to let go. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (let tries = 1; !tryRename(from, to, tries === TRIES); tries++) await setTimeout(PAUSE_MS);
}

export function renameWhenFreeSync(from: string, to: string): void {
  for (let tries = 1; !tryRename(from, to, tries === BLOCKING_TRIES); tries++)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
}
