import { existsSync, lstatSync, readdirSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../../shared/errors.ts';

/** What the app makes, beside data.db, that cannot be rebuilt. A restore replaces it even if the backup has none. */
export const PRECIOUS = [
  'settings.json',
  'packs.json',
  'trash',
  'chats',
  'replaced-files',
  'mcp-workspace',
  'examples',
];

/** These only make sense with the data.db that they were made for. */
const DATABASE_FILES = [
  'data.db',
  'data.db-wal',
  'data.db-shm',
  'data.db-journal',
  'change-in-progress',
];

/** Holds a folder for each restore, with what was there before it. */
export const EARLIER_FOLDER = 'before-restore';

/** A backup or a restore that is being made. It is used only under the write lock. */
export const WORK_FOLDER = 'backup-work';

/** The app's own content in these is not needed, but a user may have put a layer beside it. */
export const SHARED_FOLDERS = ['git', 'imports', 'desktop'];

const TEMPORARY =
  /^((index|search)\.db.*|imports|desktop|backup-work|skillstack\.log.*|run-locks|.*\.lock|(change|restore)-in-progress|lost\+found|\.examples-.*|\.skillstack-.*)$/;

export const DATA_KINDS = [
  'chats',
  'runs',
  'history',
  'trash',
  'layers',
  'replaced',
  'git',
  'indexes',
  'earlier',
  'other',
] as const;

export type DataKind = (typeof DATA_KINDS)[number];

/** The kind of an entry of the data folder, or undefined for one that the app did not make. */
export function kindOf(name: string): DataKind | undefined {
  if (name === 'chats' || name === 'trash') return name;
  if (name === 'examples') return 'layers';
  if (name === 'replaced-files') return 'replaced';
  if (name === 'git' || name === 'git-times') return 'git';
  if (name === EARLIER_FOLDER || /\.(set-aside-|version-\d+\.backup)/.test(name)) return 'earlier';
  if (PRECIOUS.includes(name) || DATABASE_FILES.includes(name)) return 'other';
  return TEMPORARY.test(name) ? 'indexes' : undefined;
}

/**
 * Says which entries a backup takes beside data.db, and so which a restore accepts: all but those that
 * are known not to be needed. The work folder must exist, as it shows whether the disk ignores case.
 */
export function backupRule(dataFolder: string): (name: string) => boolean {
  const ignoresCase = existsSync(join(dataFolder, WORK_FOLDER.toUpperCase()));
  return (name) => {
    const onDisk = ignoresCase ? name.toLowerCase() : name;
    return PRECIOUS.includes(onDisk) || !kindOf(onDisk);
  };
}

/** Gives undefined for what has been removed meanwhile. */
export function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export const namesIn = (folder: string): string[] => unlessGone(() => readdirSync(folder)) ?? [];

/** The entries of a data folder, with each of `SHARED_FOLDERS` replaced by what it holds, as `git/NAME`. */
export const entriesIn = (folder: string): string[] =>
  namesIn(folder).flatMap((name) =>
    SHARED_FOLDERS.includes(name) &&
    statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory()
      ? namesIn(join(folder, name)).map((child) => `${name}/${child}`)
      : name,
  );

export const isLinkAt = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/**
 * The entries of the data folder that make way for those of `incoming`. Nothing is moved out from
 * behind a link, which may lead to another disk: the link itself is exchanged.
 */
export function entriesReplacedBy(incoming: string, dataFolder: string): string[] {
  const links = namesIn(incoming).filter((name) =>
    [incoming, dataFolder].some((folder) => isLinkAt(join(folder, name))),
  );
  const others = entriesIn(incoming).filter(
    (entry) => !links.some((link) => entry.startsWith(`${link}/`)),
  );
  return [...new Set([...DATABASE_FILES, ...PRECIOUS, ...links, ...others])];
}

export interface FoundEntry {
  /** Within the folder that was walked, with `/`. */
  name: string;
  path: string;
  stats: Stats;
}

/** An entry and all below it. Only the first is followed if it is a link, as to another disk. */
export function* walk(path: string, name: string, isFirst = true): Generator<FoundEntry> {
  const stats = unlessGone(() => (isFirst ? statSync(path) : lstatSync(path)));
  if (!stats) return;
  yield { name, path, stats };
  if (stats.isDirectory())
    for (const child of namesIn(path)) yield* walk(join(path, child), `${name}/${child}`, false);
}
