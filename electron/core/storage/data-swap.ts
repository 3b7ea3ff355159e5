import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { ensureFolder } from './ensure-folder.ts';
import { removeFile } from './remove-file.ts';
import { renameWhenFreeSync } from './rename.ts';
import { setAside } from './set-aside.ts';
import { writeAtomically } from './write-atomically.ts';

/** It holds what is left to do of a swap, so that the next process can finish one that was killed. */
const SWAP_MARK = 'restore-in-progress';

const swapSchema = z.lazy(() =>
  z.object({
    /** Entries of the data folder that go first, and the folder that they go to. */
    out: z.object({ names: z.array(z.string()), to: z.string() }).optional(),
    /** The folder whose entries then come in. */
    from: z.string(),
  }),
);

/** Exchanges entries of the data folder, by renames alone. Its folders are relative to the data folder. */
export type Swap = z.infer<typeof swapSchema>;

const entryAt = (path: string): fs.Stats | undefined =>
  fs.lstatSync(path, { throwIfNoEntry: false });

/** Can be done again after a kill. It replaces nothing: what is in the way is set aside. */
function move(from: string, to: string): void {
  const [source, target] = [entryAt(from), entryAt(to)];
  if (!source) return;
  if (source.isDirectory() && target?.isDirectory()) return moveContents(from, to);
  if (target) setAside(to);
  ensureFolder(dirname(to));
  try {
    renameWhenFreeSync(from, to);
  } catch (error) {
    // Windows does not rename a folder while one inside it is being watched.
    if (!source.isDirectory()) throw error;
    moveContents(from, to);
  }
}

function moveContents(from: string, to: string): void {
  ensureFolder(to);
  for (const name of fs.readdirSync(from)) move(join(from, name), join(to, name));
  fs.rmdirSync(from);
}

function carryOut(dataFolder: string, { out, from }: Swap): void {
  const mark = join(dataFolder, SWAP_MARK);
  if (out) {
    try {
      ensureFolder(join(dataFolder, out.to));
      for (const name of out.names) move(join(dataFolder, name), join(dataFolder, out.to, name));
    } catch (error) {
      swapEntries(dataFolder, { from: out.to });
      throw error;
    }
    writeAtomically(mark, JSON.stringify({ from }));
  }
  if (entryAt(join(dataFolder, from))?.isDirectory())
    moveContents(join(dataFolder, from), dataFolder);
  removeFile(mark);
}

/** No process may have data.db open. If something cannot be moved out, the rest is put back. */
export function swapEntries(dataFolder: string, swap: Swap): void {
  writeAtomically(join(dataFolder, SWAP_MARK), JSON.stringify(swap));
  carryOut(dataFolder, swap);
}

export const isSwapping = (dataFolder: string): boolean =>
  fs.existsSync(join(dataFolder, SWAP_MARK));

export function resumeSwap(dataFolder: string): void {
  if (!isSwapping(dataFolder)) return;
  const mark = fs.readFileSync(join(dataFolder, SWAP_MARK), 'utf8');
  carryOut(dataFolder, swapSchema.parse(JSON.parse(mark)));
}
