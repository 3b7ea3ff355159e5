import fs from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { SkillstackError } from '../../../shared/errors.ts';
import { formatBytes, LIMITS } from '../../../shared/limits.ts';
import { childPath, readOne } from '../backends/index.ts';
import { isSkillFileName } from '../loaders/index.ts';
import { ensureFolder, pathWithin, realPathOf } from '../storage/index.ts';
import { infoOf, inside, locationOf, realLocationOf, type Place } from './place.ts';
import { walkSkill } from './walk-skill.ts';

type Skip = (path: string) => boolean;

const OWNER_WRITES = 0o200;

/** Reads a file into memory, unless it is too large for that. */
export async function readWhole(file: Place): Promise<Uint8Array> {
  const size = (await infoOf(file))?.size ?? 0;
  if (size <= LIMITS.fileBytes) return readOne(file.backend, file.path);
  throw new SkillstackError(
    'too-large',
    `${locationOf(file)} is ${formatBytes(size)}, over the limit of ${formatBytes(LIMITS.fileBytes)} for one file.`,
  );
}

/** A copy of a read-only file is the user's own to edit. */
async function copyFile(source: string, target: string): Promise<void> {
  ensureFolder(dirname(target));
  await fs.copyFile(source, target, fs.constants.COPYFILE_FICLONE);
  await fs.chmod(target, ((await fs.stat(target)).mode & 0o777) | OWNER_WRITES);
}

/** A link to something in the skill leads to the copy's own; any other keeps its destination. */
async function copyLink(root: string, source: string, target: string): Promise<void> {
  const destination = resolve(dirname(source), await fs.readlink(source));
  const real = realPathOf(destination);
  await fs.symlink(
    pathWithin(root, real) === null ? destination : relative(dirname(source), real) || '.',
    target,
  );
}

async function copyTree(root: string, target: string, skip: Skip, folder = ''): Promise<void> {
  ensureFolder(join(target, folder));
  for (const entry of await fs.readdir(join(root, folder), { withFileTypes: true })) {
    const path = childPath(folder, entry.name);
    if (skip(path)) continue;
    // Editing a copy must not write through to the original's SKILL.md.
    if (entry.isFile() || (entry.isSymbolicLink() && isSkillFileName(path)))
      await copyFile(join(root, path), join(target, path));
    else if (entry.isSymbolicLink()) await copyLink(root, join(root, path), join(target, path));
    else if (entry.isDirectory()) await copyTree(root, target, skip, path);
  }
}

/** Copies these files as plain files, whether or not they are links. */
export async function copyFiles(
  from: Place,
  to: Place,
  files: readonly { path: string; executable: boolean }[],
  signal?: AbortSignal,
): Promise<void> {
  for (const { path, executable } of files) {
    signal?.throwIfAborted();
    const [source, target] = [inside(from, path), inside(to, path)];
    if (from.backend.realPath && to.backend.realPath)
      await copyFile(locationOf(source), locationOf(target));
    else await to.backend.write(target.path, await readWhole(source), { executable });
  }
}

/** Copies all that the target can hold: a database has neither links nor installed packages. */
export async function copySkillFolder(from: Place, to: Place, skip: Skip): Promise<void> {
  if (from.backend.realPath && to.backend.realPath)
    return copyTree(realLocationOf(from), locationOf(to), skip);
  const { files, outsideLinks } = await walkSkill(from, skip);
  if (outsideLinks.length > 0) {
    throw new SkillstackError(
      'link-not-copied',
      `${outsideLinks[0]} is a link to something outside the skill, which a layer kept in the app cannot hold.`,
      {
        nextStep: 'Choose a folder layer, or replace the link with the file itself.',
      },
    );
  }
  await copyFiles(from, to, files);
}
