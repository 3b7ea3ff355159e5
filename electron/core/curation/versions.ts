import { decodeText, isBinary } from '../../../shared/skill/text-file.ts';
import { isSkillFileName } from '../loaders/index.ts';
import { changeFiles, type FileChange } from './change-files.ts';
import { openForWriting, type Change, type Skill } from './change.ts';
import type { History, Version, VersionFile } from './history.ts';

export interface FileDifference {
  path: string;
  change: 'added' | 'removed' | 'changed';
}

const byPath = ({ files }: Version): Map<string, VersionFile> =>
  new Map(files.map((file) => [file.path, file]));

export function differences(before: Version, after: Version): FileDifference[] {
  const [old, now] = [byPath(before), byPath(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((path): FileDifference[] => {
    const [from, to] = [old.get(path), now.get(path)];
    if (from?.hash === to?.hash && from?.executable === to?.executable) return [];
    return [{ path, change: !from ? 'added' : !to ? 'removed' : 'changed' }];
  });
}

/** A version's file for a diff: empty if it had none, null if it is not text or was too large to keep. */
export function textInVersion(history: History, version: Version, path: string): string | null {
  const file = byPath(version).get(path);
  if (!file) return '';
  const bytes = history.content(file.hash);
  const decoded = bytes && decodeText(bytes);
  return decoded && !isBinary(decoded) ? decoded.text : null;
}

/** Gives the files that stay as they are, because the history does not hold their content. */
export async function restoreVersion(
  change: Change,
  skill: Skill,
  id: number,
): Promise<{ notRestored: string[] }> {
  openForWriting(change, skill.layer);
  const version = change.history.version(id);
  const wanted = byPath(version);
  const removals: FileChange[] = [];
  const writes: FileChange[] = [];
  const notRestored: string[] = [];
  const now = await change.history.catchUp(skill.folder, [...wanted.keys()]);
  for (const { path } of differences(now, version)) {
    const file = wanted.get(path);
    const bytes = file && change.history.content(file.hash);
    if (!file && !version.partial && !isSkillFileName(path)) removals.push({ path, bytes: null });
    // The instructions keep their present spelling, which a disk that ignores case cannot tell apart.
    else if (bytes)
      writes.push({
        path: isSkillFileName(path) ? skill.fileName : path,
        bytes,
        executable: file.executable,
      });
    else if (file) notRestored.push(path);
  }
  // Removals first, as a file may stand where the version has a folder.
  await changeFiles(change, skill, [...removals, ...writes], 'Restored an earlier version');
  return { notRestored };
}
