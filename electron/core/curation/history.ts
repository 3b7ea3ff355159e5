import type { Database, Statement } from 'better-sqlite3';
import { userError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { messageSchema } from '../../../shared/messages/message-schema.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { asError, isUnder } from '../backends/index.ts';
import { tableRecords, type Belonging } from '../operations/index.ts';
import {
  digestOf,
  inside,
  isSkillFileName,
  listSkillFiles,
  readWhole,
  realLocationOf,
  type ListedFile,
  type Place,
  type SkillListing,
} from '../skill-files/index.ts';
import { commitLazily, hashOf, type ContentStore } from '../storage/index.ts';
import { valuesOf, type Belongings } from './follow.ts';

/**
 * A version must be quick to take, so it keeps no more new content than this: beyond it, a file is
 * only noted. A file that the app is about to change is kept regardless, by the change itself.
 */
const VERSION_BYTES = 3 * LIMITS.skillFileBytes;

export interface VersionFile {
  path: string;
  hash: string;
  size: number;
  executable: boolean;
  /** Saves reading the file again for the next version. */
  stamp: string;
}

/** A skill's files at one moment. */
export interface Snapshot {
  /** The same for any two with the same content. */
  hash: string;
  files: VersionFile[];
  /** The folder had too many files to list, or could not all be read, so others may have been there. */
  partial: boolean;
}

export interface Version extends Snapshot {
  id: number;
  /** The id of the history that it is in. */
  history: string;
  at: number;
  label: Message;
}

export interface FileDifference {
  path: string;
  change: 'added' | 'removed' | 'changed';
}

export type VersionSummary = Pick<Version, 'id' | 'at' | 'label' | 'hash'> & {
  /** Since the version before. */
  changes: FileDifference[];
};

/** A history has an id of its own, which stays with its skill through renames, moves and the trash. */
export interface History {
  belonging: Belonging;
  idOf(skill: Place): string | undefined;
  /** The real location of the skill that has this history. */
  folderOf(history: string): string | undefined;
  /** The real locations of the skills that have a history. */
  followed(): Set<string>;
  /** Reads the skill, and keeps the content that its history lacks. Hold the write lock. */
  snapshot(skill: Place, history: string, touched?: readonly string[]): Promise<Snapshot>;
  /** Adds a version, unless the latest is the same. */
  append(history: string, label: Message, snapshot: Snapshot): Version;
  /** Records what the app did not write: a skill's first version, or an edit made elsewhere. Hold the write lock. */
  catchUp(skill: Place, touched?: readonly string[]): Promise<Version>;
  /** The latest version, if the skill still matches it. It writes nothing. */
  current(skill: Place): Promise<Version | undefined>;
  /** Newest first. */
  versions(history: string): VersionSummary[];
  version(id: number): Version;
  /** Removes the histories that belong to no skill and are not among `kept`, and returns their ids. */
  prune(kept: readonly string[]): string[];
  /** Removes a version, unless it is the newest, and leaves every other as it was. Hold the write lock. */
  forget(id: number): void;
}

/** One row of a version. Without a hash, the version removed the file. */
type FileRow = Omit<VersionFile, 'hash' | 'executable'> & {
  version: number;
  hash: string | null;
  executable: number;
};
type VersionRow = Pick<Version, 'id' | 'history' | 'at' | 'hash'> & {
  label: string;
  partial: number;
};

/** The id of the history among a skill's belongings. */
export function historyIn(belongings: Belongings | undefined): string | undefined {
  const history = belongings && valuesOf(belongings, 'history')[0];
  return typeof history === 'string' ? history : undefined;
}

/** These belongings, with this history in place of any that they have. */
export function withHistory(
  history: string | undefined,
  { kinds, items }: Belongings = { kinds: [], items: [] },
): Belongings {
  const others = items.filter(({ kind }) => kind !== 'history');
  return {
    kinds: [...kinds, 'history'],
    items: [...others, { kind: 'history', item: 'id', value: history }],
  };
}

export const filesByPath = (snapshot?: Snapshot): Map<string, VersionFile> =>
  new Map(snapshot?.files.map((file) => [file.path, file]));

export function differences(before: Snapshot | undefined, after: Snapshot): FileDifference[] {
  const [old, now] = [filesByPath(before), filesByPath(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((path): FileDifference[] => {
    const [from, to] = [old.get(path), now.get(path)];
    if (from?.hash === to?.hash && from?.executable === to?.executable) return [];
    return [{ path, change: !from ? 'added' : !to ? 'removed' : 'changed' }];
  });
}

/** Trouble elsewhere in a skill's folder must not stop one of its files from being saved. */
async function listForVersion(
  skill: Place,
  touched: readonly string[],
): Promise<{ listed: ListedFile[]; partial: boolean; isUnseen: (path: string) => boolean }> {
  const isAbsent = ({ notDownloaded }: SkillListing, path: string): boolean =>
    notDownloaded.some((absent) => isUnder(absent, path));
  const all = await listSkillFiles(skill, 'history').catch(asError);
  if (!(all instanceof Error)) {
    const partial = all.notDownloaded.length > 0;
    return { listed: all.files, partial, isUnseen: (path) => isAbsent(all, path) };
  }
  const skip = (path: string): boolean =>
    !isSkillFileName(path) && !touched.some((file) => isUnder(path, file));
  const some = await listSkillFiles(skill, 'history', { skip });
  return {
    listed: some.files,
    partial: true,
    isUnseen: (path) => skip(path) || isAbsent(some, path),
  };
}

async function readSkill(
  skill: Place,
  latest: Snapshot | undefined,
  touched: readonly string[],
): Promise<Snapshot & { contents: Uint8Array[] }> {
  const { listed, partial, isUnseen } = await listForVersion(skill, touched);
  const known = filesByPath(latest);
  // What cannot be seen for now is not deleted: it stays as it was last seen.
  const files = [...known.values()].filter(({ path }) => isUnseen(path));
  const contents: Uint8Array[] = [];
  let room = VERSION_BYTES;

  async function contentHash(path: string, size: number): Promise<string | null> {
    const bytes = await readWhole(inside(skill, path)).catch(asError);
    if (bytes instanceof Error) return null;
    const hash = hashOf(bytes);
    if (hash !== known.get(path)?.hash && size <= room) {
      contents.push(bytes);
      room -= size;
    }
    return hash;
  }

  // Smallest first, so that one large file does not crowd out the instructions.
  for (const { path, size, executable, stamp } of listed.toSorted(
    (left, right) => left.size - right.size,
  )) {
    const before = known.get(path);
    const hash = before?.stamp === stamp ? before.hash : await contentHash(path, size);
    // A placeholder has its file's size. With no stamp, it is read again next time.
    const unread = before?.size === size ? before.hash : `unread:${size}`;
    files.push({ path, size, executable, stamp: hash ? stamp : '', hash: hash ?? unread });
  }
  files.sort((left, right) => compareText(left.path, right.path));
  return { files, hash: digestOf(files), partial, contents };
}

/** A version stores only the files that differ from the one before it. */
export function createHistory(database: () => Database, content: ContentStore): History {
  const labelOf = (row: VersionRow): Message => messageSchema.parse(JSON.parse(row.label));

  function fileRows(history: string, upTo = Number.MAX_SAFE_INTEGER): FileRow[] {
    return database()
      .prepare<[string, number], FileRow>(
        `SELECT version_files.* FROM versions JOIN version_files ON version = id
         WHERE history = ? AND id <= ? ORDER BY id, path`,
      )
      .all(history, upTo);
  }

  function whole(row: VersionRow): Version {
    const files = new Map<string, VersionFile>();
    for (const { path, hash, size, executable, stamp } of fileRows(row.history, row.id)) {
      if (hash === null) files.delete(path);
      else files.set(path, { path, hash, size, stamp, executable: executable === 1 });
    }
    const sorted = [...files.values()].sort((left, right) => compareText(left.path, right.path));
    return { ...row, label: labelOf(row), partial: row.partial === 1, files: sorted };
  }

  const newestFirst = (): Statement<[string], VersionRow> =>
    database().prepare('SELECT * FROM versions WHERE history = ? ORDER BY id DESC');

  function latestOf(history: string): Version | undefined {
    const row = newestFirst().get(history);
    return row && whole(row);
  }

  const idAt = (folder: string): string | undefined =>
    database()
      .prepare<[string], string>('SELECT id FROM histories WHERE folder = ?')
      .pluck()
      .get(folder);

  const followed = (): Set<string> =>
    new Set(database().prepare<[], string>('SELECT folder FROM histories').pluck().all());

  const belonging: Belonging = {
    id: 'history',
    keyedBy: 'realFolder',
    ...tableRecords(database, {
      get: "SELECT 'id', json_quote(id) FROM histories WHERE folder = :key",
      clear: 'DELETE FROM histories WHERE folder = :key',
      add: "INSERT OR REPLACE INTO histories VALUES (:key, :value ->> '$')",
    }),
    traces: {
      folders: followed,
      lastSeen(folder) {
        const history = idAt(folder) ?? '';
        // The last version may have been taken while the folder was on its way.
        const { hash } =
          fileRows(history).findLast(({ path, stamp }) => isSkillFileName(path) && stamp !== '') ??
          {};
        return hash ? { hash, at: newestFirst().get(history)?.at } : undefined;
      },
    },
  };

  const snapshot: History['snapshot'] = async (skill, history, touched = []) => {
    const { contents, ...read } = await readSkill(skill, latestOf(history), touched);
    if (contents.length > 0)
      commitLazily(database(), () => contents.forEach((bytes) => content.keep(bytes)));
    return read;
  };

  const append: History['append'] = (history, label, read) => {
    const latest = latestOf(history);
    const changed = differences(latest, read);
    if (latest && changed.length === 0) return latest;
    const at = Date.now();
    const { lastInsertRowid } = database()
      .prepare('INSERT INTO versions (history, at, label, hash, partial) VALUES (?, ?, ?, ?, ?)')
      .run(history, at, JSON.stringify(label), read.hash, Number(read.partial));
    const insert = database().prepare('INSERT INTO version_files VALUES (?, ?, ?, ?, ?, ?)');
    const files = filesByPath(read);
    for (const { path } of changed) {
      const { hash = null, size = 0, executable = false, stamp = '' } = files.get(path) ?? {};
      insert.run(lastInsertRowid, path, hash, size, Number(executable), stamp);
    }
    return { ...read, id: Number(lastInsertRowid), history, at, label };
  };

  return {
    belonging,
    snapshot,
    append,
    idOf: (skill) => idAt(realLocationOf(skill)),
    folderOf: (history) =>
      database()
        .prepare<[string], string>('SELECT folder FROM histories WHERE id = ?')
        .pluck()
        .get(history),
    followed,

    async catchUp(skill, touched) {
      const folder = realLocationOf(skill);
      const known = idAt(folder);
      const history = known ?? crypto.randomUUID();
      const read = await snapshot(skill, history, touched);
      const write = (): Version => {
        if (!known) belonging.set(new Map([[folder, new Map([['id', history]])]]));
        return append(history, message(known ? 'version.outside' : 'version.first'), read);
      };
      return commitLazily(database(), write);
    },

    async current(skill) {
      const latest = latestOf(idAt(realLocationOf(skill)) ?? '');
      return latest && differences(latest, await readSkill(skill, latest, [])).length === 0
        ? latest
        : undefined;
    },

    versions(history) {
      const rowsOf = Map.groupBy(fileRows(history), ({ version }) => version);
      const present = new Map<string, string | undefined>();
      const changeIn = ({ path, hash, executable }: FileRow): FileDifference | [] => {
        const [before, now] = [
          present.get(path),
          hash === null ? undefined : `${hash} ${executable}`,
        ];
        present.set(path, now);
        // A file may have changed, and changed back, in versions that were cleared.
        if (before === now) return [];
        return { path, change: !now ? 'removed' : before ? 'changed' : 'added' };
      };
      return newestFirst()
        .all(history)
        .reverse()
        .map((row, index) => {
          const changes = rowsOf.get(row.id)?.flatMap(changeIn) ?? [];
          return {
            id: row.id,
            at: row.at,
            label: labelOf(row),
            hash: row.hash,
            changes: index === 0 ? [] : changes,
          };
        })
        .reverse();
    },

    version(id) {
      const row = database()
        .prepare<[number], VersionRow>('SELECT * FROM versions WHERE id = ?')
        .get(id);
      if (!row) throw userError('version-not-found');
      return whole(row);
    },

    forget: (id) =>
      commitLazily(database(), () => {
        const next = database()
          .prepare<[number], number | null>(
            'SELECT min(later.id) FROM versions AS own JOIN versions AS later USING (history) WHERE own.id = ? AND later.id > own.id',
          )
          .pluck()
          .get(id);
        if (!next) return;
        // The next version takes over the files that it did not change itself.
        database()
          .prepare('UPDATE OR IGNORE version_files SET version = ? WHERE version = ?')
          .run(next, id);
        database().prepare('DELETE FROM versions WHERE id = ?').run(id);
      }),

    prune: (kept) =>
      database()
        .prepare<[string], string>(
          `DELETE FROM versions WHERE history NOT IN (SELECT id FROM histories UNION SELECT value FROM json_each(?))
           RETURNING history`,
        )
        .pluck()
        .all(JSON.stringify(kept)),
  };
}
