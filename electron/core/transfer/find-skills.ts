import { SkillstackError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { inside, locationOf, realLocationOf, type Place } from '../authoring/place.ts';
import { isMadeByTools } from '../authoring/walk-skill.ts';
import { isSkillFileName, isVirtualEnvironment } from '../loaders/list-files.ts';
import type { Job } from './job.ts';

const isHidden = ({ path }: Place): boolean => /(^|\/)\./.test(path);

/**
 * The skill folders in what someone brought. Unlike a layer's scan it looks in dot folders, as
 * repositories keep skills in `.claude/skills` and the like; those come last.
 */
export async function findSkills(root: Place, { signal }: Job): Promise<Place[]> {
  const found: Place[] = [];
  const visited = new Set<string>();
  const waiting = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of waiting) {
    signal?.throwIfAborted();
    const real = realLocationOf(folder);
    if (visited.has(real)) continue;
    visited.add(real);
    if (depth > LIMITS.scanDepth || visited.size > LIMITS.scanFolders) throw tooWide(root);
    const entries = await folder.backend.list(folder.path);
    if (entries.some(({ name, kind }) => kind === 'file' && isSkillFileName(name)))
      found.push(folder);
    else if (!isVirtualEnvironment(entries)) {
      const inner = entries.filter(({ name, kind }) => kind === 'folder' && !isMadeByTools(name));
      for (const { name } of inner)
        waiting.push({ folder: inside(folder, name), depth: depth + 1 });
    }
  }
  return found.sort(
    (left, right) =>
      Number(isHidden(left)) - Number(isHidden(right)) || compareText(left.path, right.path),
  );
}

function tooWide(root: Place): SkillstackError {
  const limits = `${LIMITS.scanFolders.toLocaleString('en')} folders, ${LIMITS.scanDepth} deep`;
  return new SkillstackError(
    'too-large',
    `The search of ${locationOf(root)} passed the limit of ${limits}.`,
    {
      nextStep: 'Choose a folder nearer to the skills.',
    },
  );
}
