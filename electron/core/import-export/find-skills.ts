import { formatNumber } from '../../../shared/count.ts';
import { SkillstackError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { childPath, type Entry } from '../backends/index.ts';
import { isSkillFileName, isVirtualEnvironment } from '../loaders/index.ts';
import {
  inside,
  isMadeByTools,
  locationOf,
  realLocationOf,
  type Place,
} from '../skill-files/index.ts';
import type { Job } from './job.ts';

const isHidden = ({ path }: Place): boolean => /(^|\/)\./.test(path);

/** Something that may have been meant as a skill, and cannot be imported. */
export interface PassedOver {
  /** Within the source. */
  path: string;
  reason: string;
}

function whyPassedOver({ name, kind }: Entry): string | null {
  if (kind === 'broken-link') return 'it is a link that leads nowhere, or outside the source';
  if (kind === 'other' && isSkillFileName(name)) return 'it is a pipe or a device, not a file';
  const misnamed = kind === 'file' && /^skill\.(md\.\w+|txt|markdown)$/i.test(name);
  return misnamed ? `the file must be named ${SKILL_FILE}` : null;
}

/**
 * The skill folders in what someone brought. Unlike a layer's scan it looks in dot folders, as
 * repositories keep skills in `.claude/skills` and the like; those come last.
 */
export async function findSkills(
  root: Place,
  { signal }: Job,
): Promise<{ places: Place[]; passedOver: PassedOver[] }> {
  const passedOver: PassedOver[] = [];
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
      for (const entry of entries) {
        const reason = whyPassedOver(entry);
        if (reason) passedOver.push({ path: childPath(folder.path, entry.name), reason });
      }
      const inner = entries.filter(({ name, kind }) => kind === 'folder' && !isMadeByTools(name));
      for (const { name } of inner)
        waiting.push({ folder: inside(folder, name), depth: depth + 1 });
    }
  }
  const places = found.toSorted(
    (left, right) =>
      Number(isHidden(left)) - Number(isHidden(right)) || compareText(left.path, right.path),
  );
  return { places, passedOver };
}

function tooWide(root: Place): SkillstackError {
  const limits = `${formatNumber(LIMITS.scanFolders)} folders, ${LIMITS.scanDepth} deep`;
  return new SkillstackError(
    'too-large',
    `The search of ${locationOf(root)} passed the limit of ${limits}.`,
    {
      nextStep: 'Choose a folder nearer to the skills.',
    },
  );
}
