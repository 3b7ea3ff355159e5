import { lstatSync } from 'node:fs';
import { asError } from '../backends/index.ts';
import { UNFINISHED_WRITE } from '../storage/index.ts';
import { inside, locationOf, type Place } from './place.ts';

/** Anything younger may be the work in progress of another process. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** Removes the hidden, unfinished copies that killed processes left in a folder on disk. */
export async function clearLeftovers(
  folder: Place,
  olderThanMs = ABANDONED_AFTER_MS,
): Promise<void> {
  const entries = folder.backend.realPath
    ? await folder.backend.list(folder.path).catch(asError)
    : [];
  if (entries instanceof Error) return;
  const abandoned = entries
    .filter(({ name }) => UNFINISHED_WRITE.test(name))
    .map(({ name }) => inside(folder, name))
    .filter(
      (place) =>
        Date.now() -
          (lstatSync(locationOf(place), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) >=
        olderThanMs,
    );
  await Promise.allSettled(abandoned.map(({ backend, path }) => backend.remove(path)));
}
