import type { Database } from 'better-sqlite3';
import { SkillstackError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { asError, isUnder, readOne } from '../backends/index.ts';
import { isSkillFileName } from '../loaders/index.ts';
import {
  inside,
  realLocationOf,
  walkSkill,
  type Place,
  type SkillContents,
} from '../skill-files/index.ts';
import { hashOf } from '../storage/index.ts';

/**
 * A version must be quick to take, so it keeps no more new content than this: beyond it, a file is
 * only noted. A file that the app is about to change is kept regardless, by `keep`.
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

export interface Version {
  id: number;
  at: number;
  label: string;
  /** The same for any two versions with the same files. */
  hash: string;
  files: VersionFile[];
  /** The folder had too many files to list, or could not all be read, so others may have been there. */
  partial: boolean;
}

export interface History {
  /** Records the skill as it is now, unless that is its latest version already. */
  record(skill: Place, label: string, touched?: readonly string[]): Promise<Version>;
  /** Records what the app did not write: a skill's first version, or an edit made elsewhere. */
  catchUp: (skill: Place, touched?: readonly string[]) => Promise<Version>;
  /** The real locations of the skills that have a version. */
  followed(): Set<string>;
  /** Newest first. */
  versions(skill: Place): Version[];
  version(id: number): Version;
  keep(bytes: Uint8Array): string;
  /** Null for a file that was too large to keep. */
  content(hash: string): Uint8Array | null;
  /** Follows a skill to another real location, and gives the versions that went. */
  move(from: string, to: string, only?: readonly number[]): number[];
}

type Row = Omit<Version, 'files' | 'partial'> & { files: string };
const COLUMNS = 'id, at, label, hash, files';
const fromRow = (row: Row): Version => ({
  ...row,
  ...(JSON.parse(row.files) as Pick<Version, 'files' | 'partial'>),
});

/** Trouble elsewhere in a skill's folder must not stop one of its files from being saved. */
async function listForVersion(
  skill: Place,
  touched: readonly string[],
): Promise<{ listed: SkillContents['files']; partial: boolean }> {
  const all = await walkSkill(skill).catch(asError);
  if (!(all instanceof Error)) return { listed: all.files, partial: false };
  const isBeside = (path: string): boolean =>
    !isSkillFileName(path) && !touched.some((file) => isUnder(path, file));
  return { listed: (await walkSkill(skill, isBeside)).files, partial: true };
}

export function createHistory(database: () => Database): History {
  function versionsOf(skill: Place, limit: number): Version[] {
    return database()
      .prepare<[string, number], Row>(
        `SELECT ${COLUMNS} FROM versions WHERE skill = ? ORDER BY id DESC LIMIT ?`,
      )
      .all(realLocationOf(skill), limit)
      .map(fromRow);
  }

  function keep(bytes: Uint8Array): string {
    const hash = hashOf(bytes);
    database().prepare('INSERT OR IGNORE INTO blobs (hash, bytes) VALUES (?, ?)').run(hash, bytes);
    return hash;
  }

  async function readFiles(
    skill: Place,
    listed: SkillContents['files'],
    latest: Version | undefined,
  ): Promise<{ files: VersionFile[]; contents: Uint8Array[] }> {
    const known = new Map(latest?.files.map((file) => [file.path, file]));
    const files: VersionFile[] = [];
    const contents: Uint8Array[] = [];
    let room = VERSION_BYTES;

    async function contentHash(path: string, size: number): Promise<string> {
      const bytes =
        size > LIMITS.fileBytes
          ? null
          : await readOne(skill.backend, inside(skill, path).path).catch(asError);
      if (bytes === null || bytes instanceof Error) return `unread:${size}`;
      if (size <= room) contents.push(bytes);
      room -= Math.min(size, room);
      return hashOf(bytes);
    }

    // Smallest first, so that one large file does not crowd out the instructions.
    for (const { path, size, executable, stamp } of listed.toSorted(
      (left, right) => left.size - right.size,
    )) {
      const before = known.get(path);
      files.push({
        path,
        size,
        executable,
        stamp,
        hash: before?.stamp === stamp ? before.hash : await contentHash(path, size),
      });
    }
    return { files: files.sort((left, right) => compareText(left.path, right.path)), contents };
  }

  async function record(
    skill: Place,
    label: string,
    touched: readonly string[] = [],
  ): Promise<Version> {
    const [latest] = versionsOf(skill, 1);
    const { listed, partial } = await listForVersion(skill, touched);
    const { files, contents } = await readFiles(skill, listed, latest);
    const hash = hashOf(
      JSON.stringify(files.map((file) => [file.path, file.hash, file.executable])),
    );
    if (latest?.hash === hash) return latest;
    const at = Date.now();
    const insert = database().transaction(() => {
      contents.forEach(keep);
      return database()
        .prepare('INSERT INTO versions (skill, at, label, hash, files) VALUES (?, ?, ?, ?, ?)')
        .run(realLocationOf(skill), at, label, hash, JSON.stringify({ files, partial }));
    });
    return { id: Number(insert.immediate().lastInsertRowid), at, label, hash, files, partial };
  }

  const has = (skill: Place): boolean =>
    database().prepare('SELECT 1 FROM versions WHERE skill = ?').get(realLocationOf(skill)) !==
    undefined;

  return {
    record,
    followed: () =>
      new Set(database().prepare<[], string>('SELECT DISTINCT skill FROM versions').pluck().all()),
    keep,
    catchUp: (skill, touched) =>
      record(skill, has(skill) ? 'Changed outside Skillstack' : 'As first seen', touched),
    versions: (skill) => versionsOf(skill, -1),
    version(id) {
      const row = database()
        .prepare<[number], Row>(`SELECT ${COLUMNS} FROM versions WHERE id = ?`)
        .get(id);
      if (!row)
        throw new SkillstackError('version-not-found', 'That version is not in the history.');
      return fromRow(row);
    },
    content: (hash) =>
      database()
        .prepare<[string], Uint8Array>('SELECT bytes FROM blobs WHERE hash = ?')
        .pluck()
        .get(hash) ?? null,
    move: (from, to, only) =>
      database()
        .prepare<{ from: string; to: string; only: string | null }, number>(
          `UPDATE versions SET skill = @to
           WHERE skill = @from AND (@only IS NULL OR id IN (SELECT value FROM json_each(@only))) RETURNING id`,
        )
        .pluck()
        .all({ from, to, only: only ? JSON.stringify(only) : null }),
  };
}
