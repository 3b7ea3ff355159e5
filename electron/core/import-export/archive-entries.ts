import { posix } from 'node:path';
import type { Entry, FileEntry } from '@zip.js/zip.js';
import { formatNumber } from '../../../shared/count.ts';
import { SkillstackError } from '../../../shared/errors.ts';
import { formatBytes, LIMITS } from '../../../shared/limits.ts';
import { attempt, checkPath, parentPath } from '../backends/index.ts';

export function refusedArchive(
  code: string,
  reason: string,
  nextStep = 'Ask whoever made it for another copy.',
): SkillstackError {
  return new SkillstackError(code, `The archive was refused: ${reason}.`, { nextStep });
}

/** Counts what is about to be written, and refuses at the first entry past a limit. */
export function createSizeLimit(subject: string): (bytes: number) => void {
  let [entries, total] = [0, 0];
  return (bytes) => {
    total += bytes;
    const passed =
      ++entries > LIMITS.archiveEntries
        ? `${formatNumber(LIMITS.archiveEntries)} entries`
        : total > LIMITS.archiveBytes && `${formatBytes(LIMITS.archiveBytes)} unpacked`;
    if (!passed) return;
    throw new SkillstackError(
      'too-large',
      `${subject} was refused: it is over the limit of ${passed}.`,
      {
        nextStep: 'Take fewer skills at a time, or leave large files out.',
      },
    );
  };
}

const ABSOLUTE = /^(\/|[a-z]:)/i;
const withSlashes = (name: string): string => name.replaceAll('\\', '/');

function leadsOutside(name: string): SkillstackError {
  return refusedArchive(
    'archive-leads-outside',
    `its entry ${JSON.stringify(name)} leads outside it`,
    'Do not trust its source.',
  );
}

/** The same rule on every system, as an archive made to escape on one is unwelcome on all. */
export function entryPath(name: string): string {
  const path = withSlashes(name);
  const segments = path.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (
    ABSOLUTE.test(path) ||
    segments.includes('..') ||
    attempt(() => checkPath(path)) instanceof Error
  )
    throw leadsOutside(name);
  return segments.join('/');
}

export function linkDestination(link: string, text: string): string {
  const destination = posix.join(parentPath(link), withSlashes(text)).replace(/\/$/, '');
  if (ABSOLUTE.test(withSlashes(text)) || destination.split('/')[0] === '..')
    throw leadsOutside(link);
  return destination;
}

export function isFileEntry(entry: Entry): entry is FileEntry {
  return !entry.directory && !withSlashes(entry.filename).endsWith('/');
}

/** Two entries for one place would make what is imported depend on their order. */
export function refuseCollisions(paths: readonly string[]): void {
  const folders = new Set<string>();
  for (const path of paths) {
    for (
      let above = parentPath(path);
      above !== '' && !folders.has(above);
      above = parentPath(above)
    )
      folders.add(above);
  }
  const seen = new Set<string>();
  for (const path of paths) {
    if (seen.has(path) || folders.has(path))
      throw refusedArchive(
        'archive-ambiguous',
        `it has more than one entry for ${JSON.stringify(path)}`,
      );
    seen.add(path);
  }
}
