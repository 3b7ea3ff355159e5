import { SkillstackError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { asError, lastSegment, parentPath } from '../backends/index.ts';
import { isSkillFileName } from '../loaders/index.ts';
import {
  infoOf,
  inside,
  isTaken,
  locationOf,
  readWhole,
  realLocationOf,
  type Place,
} from '../skill-files/index.ts';
import { hashOf, pathWithin } from '../storage/index.ts';
import { openForWriting, type Change, type Skill } from './change.ts';
import { checkFilePath } from './names.ts';
import { sendToTrash } from './trash-steps.ts';

export interface FileChange {
  /** Within the skill. */
  path: string;
  /** Null removes the file. */
  bytes: Uint8Array | null;
  /** By default it stays as it is. */
  executable?: boolean | undefined;
  /** `hashOf` the bytes that the change is based on; null if there was no file. Left out, any will do. */
  expectedHash?: string | null | undefined;
}

/**
 * A file of the skill, refused if a link would carry a write out of the skill.
 * SKILL.md itself may be a link, and a link at the end of the path can be moved without following it.
 */
export function fileIn({ folder }: Skill, typed: string, { follow = true } = {}): Place {
  const path = checkFilePath(typed);
  const checked = inside(folder, follow && !isSkillFileName(path) ? path : parentPath(path));
  if (
    folder.backend.realPath &&
    pathWithin(realLocationOf(folder), realLocationOf(checked)) === null
  ) {
    throw new SkillstackError(
      'path-outside',
      `${path} is reached through a link that leads outside the skill.`,
    );
  }
  return inside(folder, path);
}

function changedOnDisk(file: Place, expectedHash: string | null): SkillstackError {
  if (expectedHash === null) {
    return new SkillstackError(
      'changed-on-disk',
      `There is already a file at ${locationOf(file)}, so it was left as it is.`,
      {
        nextStep: 'Open that file, or choose another name.',
      },
    );
  }
  return new SkillstackError(
    'changed-on-disk',
    `${locationOf(file)} has changed in the meantime, so it was left as it is.`,
    {
      nextStep: 'Compare the two and choose which to keep.',
    },
  );
}

/** Removes the folders that a removed file has left empty. */
async function removeEmptyFolders(skill: Skill, path: string): Promise<void> {
  for (let parent = parentPath(path); parent !== ''; parent = parentPath(parent)) {
    const folder = inside(skill.folder, parent);
    const info = await infoOf(folder);
    if (!info || info.linked || (await folder.backend.list(folder.path)).length > 0) return;
    await folder.backend.remove(folder.path);
  }
}

export function trashFile(change: Change, skill: Skill, file: Place): Promise<void> {
  const name = `${lastSegment(file.path)} from ${skill.name}`;
  return sendToTrash(change, {
    name,
    kind: 'file',
    reason: 'deleted',
    layer: skill.layer,
    path: file.path,
  });
}

/** Gives the change that takes it back, or null if the trash does that or nothing changed. */
async function changeFile(
  change: Change,
  skill: Skill,
  { path, bytes, executable, expectedHash }: FileChange,
): Promise<FileChange | null> {
  const file = fileIn(skill, path, { follow: bytes !== null });
  const info = await infoOf(file);
  const historyCannotHold = info
    ? info.linked || info.kind !== 'file' || info.size > LIMITS.fileBytes
    : await isTaken(file);
  if (bytes === null && historyCannotHold) return trashFile(change, skill, file).then(() => null);

  const old = info && (await readWhole(file));
  const oldHash = old && hashOf(old);
  const newHash = bytes && hashOf(bytes);
  if (oldHash === newHash && (executable === undefined || executable === info?.executable))
    return null;
  if (expectedHash !== undefined && expectedHash !== oldHash)
    throw changedOnDisk(file, expectedHash);
  if (old && !change.rollingBack) change.history.keep(old);

  if (bytes)
    await file.backend.write(file.path, bytes, executable === undefined ? {} : { executable });
  else {
    await file.backend.remove(file.path);
    await removeEmptyFolders(skill, path);
  }
  return { path, bytes: old, executable: info?.executable, expectedHash: newHash };
}

/** Runs `job` between two versions: the skill as it was, and as `label` left it. */
export async function withHistory(
  change: Change,
  skill: Skill,
  label: string,
  job: () => Promise<void>,
  touched: readonly string[] = [],
): Promise<void> {
  openForWriting(change, skill.layer);
  if (change.rollingBack) return job();
  await change.history.catchUp(skill.folder, touched);
  await job();
  // The change is made and the old state is safe. If this fails, the next catch-up records it.
  await change.history.record(skill.folder, label, touched).catch(asError);
}

/** Writes and removes files in the order given, and leaves all others alone. */
export async function changeFiles(
  change: Change,
  skill: Skill,
  changes: readonly FileChange[],
  label: string,
): Promise<void> {
  const back: (Omit<FileChange, 'bytes'> & { hash: string | null })[] = [];
  change.reversals.push((undoing) => {
    const restored = back.toReversed().map(({ hash, ...file }) => ({
      ...file,
      bytes: hash === null ? null : keptContent(undoing, hash),
    }));
    return restored.length > 0
      ? changeFiles(undoing, skill, restored, `Undid: ${label}`)
      : undefined;
  });
  async function changeAll(): Promise<void> {
    for (const fileChange of changes) {
      const reverse = await changeFile(change, skill, fileChange);
      if (!reverse) continue;
      const { bytes, ...file } = reverse;
      back.push({ ...file, hash: bytes && hashOf(bytes) });
    }
  }
  await withHistory(
    change,
    skill,
    label,
    changeAll,
    changes.map(({ path }) => path),
  );
}

function keptContent({ history }: Change, hash: string): Uint8Array {
  const bytes = history.content(hash);
  if (bytes) return bytes;
  throw new SkillstackError(
    'version-not-found',
    'The earlier content is no longer in the history.',
  );
}
