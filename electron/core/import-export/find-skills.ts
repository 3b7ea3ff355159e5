import { SkillstackError, userError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { childPath, type Entry } from '../backends/index.ts';
import type { Job } from '../operations/index.ts';
import {
  inside,
  isMadeByTools,
  isSkillFileName,
  isVirtualEnvironment,
  locationOf,
  realLocationOf,
  type Place,
} from '../skill-files/index.ts';
import { isArchiveName } from './archive-entries.ts';

const isHidden = ({ path }: Place): boolean => /(^|\/)\./.test(path);

/** Why something that may have been meant as a skill cannot be imported. `path` is within the source. */
function whyPassedOver({ name, kind }: Entry, path: string): Message | null {
  if (kind === 'broken-link') return message('not-imported.link', { path });
  if (kind === 'other' && isSkillFileName(name)) return message('not-imported.device', { path });
  const misnamed = kind === 'file' && /^skill\.(md\.\w+|txt|markdown)$/i.test(name);
  return misnamed ? message('not-imported.misnamed', { path }) : null;
}

/**
 * The skill folders in what someone brought. Unlike a layer's scan it looks in dot folders, as
 * repositories keep skills in `.claude/skills` and the like; those come last. It also gives
 * the archives that lie outside any skill. `prefix` is where `root` lies within the source.
 */
export async function findSkills(
  root: Place,
  prefix: string,
  { signal }: Job,
): Promise<{ places: Place[]; archives: Place[]; passedOver: Message[] }> {
  const passedOver: Message[] = [];
  const found: Place[] = [];
  const archives: Place[] = [];
  const visited = new Set<string>();
  const waiting = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of waiting) {
    signal.throwIfAborted();
    const real = realLocationOf(folder);
    if (visited.has(real)) continue;
    visited.add(real);
    if (depth > LIMITS.scanDepth || visited.size > LIMITS.scanFolders) throw tooWide(root);
    const entries = await folder.backend.list(folder.path);
    if (entries.some(({ name, kind }) => kind === 'file' && isSkillFileName(name)))
      found.push(folder);
    else if (!isVirtualEnvironment(entries)) {
      for (const entry of entries) {
        const reason = whyPassedOver(entry, childPath(prefix, childPath(folder.path, entry.name)));
        if (reason) passedOver.push(reason);
        else if (entry.kind === 'file' && isArchiveName(entry.name) && !isMadeByTools(entry.name))
          archives.push(inside(folder, entry.name));
      }
      const inner = entries.filter(({ name, kind }) => kind === 'folder' && !isMadeByTools(name));
      for (const { name } of inner)
        waiting.push({ folder: inside(folder, name), depth: depth + 1 });
    }
  }
  const inOrder = (left: Place, right: Place): number =>
    Number(isHidden(left)) - Number(isHidden(right)) || compareText(left.path, right.path);
  return { places: found.sort(inOrder), archives: archives.sort(inOrder), passedOver };
}

function tooWide(root: Place): SkillstackError {
  return userError('too-large.search', {
    path: locationOf(root),
    folders: LIMITS.scanFolders,
    depth: LIMITS.scanDepth,
  });
}
