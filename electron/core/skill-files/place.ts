import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { errorCode, SkillstackError } from '../../../shared/errors.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { childPath, parentPath, type Backend, type FileInfo } from '../backends/index.ts';
import { ensureFolder, pathWithin, realPathOf } from '../storage/index.ts';

/** A file or folder, on disk or in data.db. */
export interface Place {
  backend: Backend;
  path: string;
  databaseId?: string | undefined;
  /** For a skill's folder: the folders within it that the layer lists as skills of their own. */
  otherSkills?: ReadonlySet<string>;
}

export function placeIn({ source }: Layer, backend: Backend, path: string): Place {
  return { backend, path, databaseId: source.kind === 'database' ? source.id : undefined };
}

export const inside = (place: Place, path: string): Place => ({
  ...place,
  path: childPath(place.path, path),
});
export const beside = (place: Place, name: string): Place => ({
  ...place,
  path: childPath(parentPath(place.path), name),
});
export const locationOf = ({ backend, path }: Place): string => backend.locate(path);

/** Scans skip this name, and a later change clears it away if a killed process left it. */
export const unfinishedName = (): string => `.skillstack-${randomUUID()}.tmp`;

/** What is there after following links, or null when nothing is. */
export async function infoOf({ backend, path }: Place): Promise<FileInfo | null> {
  const [info = null] = await backend.stat([path]);
  if (!(info instanceof Error)) return info;
  if (errorCode(info) === 'ENOENT') return null;
  throw info;
}

function ownStats(place: Place): fs.Stats | undefined {
  return place.backend.realPath && fs.lstatSync(locationOf(place), { throwIfNoEntry: false });
}

export const isLink = (place: Place): boolean => ownStats(place)?.isSymbolicLink() ?? false;

/** A link that leads nowhere takes up its name too. */
export async function isTaken(place: Place): Promise<boolean> {
  return place.backend.realPath ? ownStats(place) !== undefined : (await infoOf(place)) !== null;
}

/** True where a disk ignores case, and the two paths differ in nothing else. */
export function isSameEntry(left: Place, right: Place): boolean {
  const own = ownStats(left);
  return (
    own !== undefined &&
    left.path.toLowerCase() === right.path.toLowerCase() &&
    own.ino === ownStats(right)?.ino
  );
}

export function realLocationOf(place: Place): string {
  return place.backend.realPath ? realPathOf(locationOf(place)) : locationOf(place);
}

/** Copying a folder into itself never ends, and copying it onto itself destroys it. */
export function refuseOverlap(source: string, target: string): void {
  if (pathWithin(source, target) === null && pathWithin(target, source) === null) return;
  const places =
    source === target
      ? `both are ${source}`
      : `one of ${source} and ${target} lies inside the other`;
  throw new SkillstackError(
    'overlap',
    `Nothing was copied, because the source and the target overlap: ${places}.`,
    {
      nextStep: 'Choose a target outside the source.',
    },
  );
}

async function copyExactly(source: string, target: string): Promise<void> {
  if (fs.lstatSync(source).isSymbolicLink()) {
    const link = fs.readlinkSync(source);
    // Windows lets anyone make a junction, but only to an absolute path.
    return fs.symlinkSync(link, target, isAbsolute(link) ? 'junction' : undefined);
  }
  const holdsData = (path: string): boolean => {
    const stats = fs.lstatSync(path);
    return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
  };
  await cp(source, target, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    filter: holdsData,
  });
}

/** The source goes only once the copy is whole, and each end appears or goes in one step. */
async function moveBetweenDisks(source: string, target: string): Promise<void> {
  const arriving = join(dirname(target), unfinishedName());
  const leaving = join(dirname(source), unfinishedName());
  try {
    await copyExactly(source, arriving);
    fs.renameSync(arriving, target);
    try {
      fs.renameSync(source, leaving);
    } catch (error) {
      fs.renameSync(target, arriving);
      throw error;
    }
  } finally {
    await rm(arriving, { recursive: true, force: true });
  }
  // The move is done. Whatever cannot be removed here is hidden, and is cleared away later.
  await Promise.allSettled([rm(leaving, { recursive: true, force: true })]);
}

/**
 * Moves a file, link or folder as it is, to a free place of the same kind (disk or database).
 * Killed at any point, it is whole in at least one of the two.
 */
export async function relocate(database: () => Database, from: Place, to: Place): Promise<void> {
  if (from.databaseId !== undefined) {
    database()
      .prepare(
        `UPDATE layer_files SET layer = @toLayer, path = @to || substr(path, length(@from) + 1)
         WHERE layer = @layer AND (path = @from OR (path >= @from || '/' AND path < @from || '0'))`,
      )
      .run({ layer: from.databaseId, from: from.path, toLayer: to.databaseId, to: to.path });
    return;
  }
  const [source, target] = [locationOf(from), locationOf(to)];
  ensureFolder(dirname(target));
  try {
    fs.renameSync(source, target);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    await moveBetweenDisks(source, target);
  }
}
