import { basename } from 'node:path';
import { message } from '../../../shared/messages/message.ts';
import { decodeText, isBinary } from '../../../shared/skill/text-file.ts';
import { isUnder } from '../backends/index.ts';
import { inside, isSkillFileName, locationOf } from '../skill-files/index.ts';
import type { ContentStore } from '../storage/index.ts';
import { changeFiles, type FileChange } from './change-files.ts';
import { openForWriting, type SkillChange } from './change.ts';
import { differences, filesByPath, type Version } from './history.ts';
import { declaredName, folderNameFor, withName } from './names.ts';
import type { SkillRef } from './skill.ts';

/** A version's file for a diff: empty if it had none, null if it is not text or was too large to keep. */
export function textInVersion(
  content: ContentStore,
  version: Version,
  path: string,
): string | null {
  const file = filesByPath(version).get(path);
  if (!file) return '';
  const bytes = content.get(file.hash);
  const decoded = bytes && decodeText(bytes);
  return decoded && !isBinary(decoded) ? decoded.text : null;
}

/** A version from before a rename keeps today's name. An old name that fits the folder is a repair, and comes back. */
function underPresentName(bytes: Uint8Array, { name, folder }: SkillRef): Uint8Array {
  const old = declaredName(bytes);
  if (old === undefined || old === name || folderNameFor(old) === basename(locationOf(folder)))
    return bytes;
  return withName(bytes, name);
}

/** Gives the files that stay as they are, because the history does not hold their content. */
export async function restoreVersion(
  change: SkillChange,
  skill: SkillRef,
  id: number,
): Promise<{ notRestored: string[] }> {
  openForWriting(change, skill.layer);
  const version = change.history.version(id);
  const wanted = filesByPath(version);
  const removals: FileChange[] = [];
  const writes: FileChange[] = [];
  const notRestored: string[] = [];
  const now = await change.history.catchUp(skill.folder, [...wanted.keys()]);
  for (const { path } of differences(now, version)) {
    // The version may be from before the layer listed an inner folder as a skill of its own.
    const inLayer = inside(skill.folder, path).path;
    if ([...(skill.folder.otherSkills ?? [])].some((inner) => isUnder(inner, inLayer))) continue;
    const file = wanted.get(path);
    const bytes = file && change.content.get(file.hash);
    if (!file && !version.partial && !isSkillFileName(path)) removals.push({ path, bytes: null });
    // The instructions keep their present spelling, which a disk that ignores case cannot tell apart.
    else if (bytes && isSkillFileName(path))
      writes.push({
        path: skill.fileName,
        bytes: underPresentName(bytes, skill),
        executable: file.executable,
      });
    else if (bytes) writes.push({ path, bytes, executable: file.executable });
    else if (file) notRestored.push(path);
  }
  // Removals first, as a file may stand where the version has a folder.
  await changeFiles(change, skill, [...removals, ...writes], message('version.restored'));
  return { notRestored };
}
