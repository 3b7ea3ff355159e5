import { formatNumber } from '../../../shared/count.ts';
import { SkillstackError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { childPath, isUnder, type Entry, type FileInfo } from '../backends/index.ts';
import { isSkillFileName, isVirtualEnvironment } from '../loaders/index.ts';
import { pathWithin, UNFINISHED_WRITE } from '../storage/index.ts';
import { inside, locationOf, realLocationOf, type Place } from './place.ts';

/** Where the app keeps its own notes about one copy of a skill. No other copy inherits them. */
export const NOTES_FOLDER = '.skillstack';

const MADE_BY_TOOLS = /^(\.git|node_modules|__pycache__|__MACOSX|\.DS_Store|\._.*|.*\.pyc)$/;

export function isMadeByTools(name: string): boolean {
  return MADE_BY_TOOLS.test(name) || UNFINISHED_WRITE.test(name);
}

export interface SkillContents {
  /** Sorted by path. */
  files: (FileInfo & { path: string })[];
  /** Links that lead nowhere, in a circle or out of the skill. They are not followed. */
  outsideLinks: string[];
}

/** What the author put in a skill: unlike `listFiles`, with dot folders, and never cut short. */
export async function walkSkill(
  skill: Place,
  skip: (path: string) => boolean = () => false,
): Promise<SkillContents> {
  const root = realLocationOf(skill);
  const paths: string[] = [];
  const outsideLinks: string[] = [];
  let entryCount = 0;

  /** `above` holds the real paths, within the skill, of the folders on the way here. */
  async function walk(folder: string, entries: Entry[], above: string[]): Promise<void> {
    for (const { name, kind, linked } of entries) {
      const path = childPath(folder, name);
      if (kind === 'other' || isMadeByTools(name) || skip(path)) continue;
      if (skill.otherSkills?.has(childPath(skill.path, path))) continue;
      if (++entryCount > LIMITS.archiveEntries) throw tooManyFiles(skill);
      const real = linked
        ? pathWithin(root, realLocationOf(inside(skill, path)))
        : childPath(above.at(-1) ?? '', name);
      if (kind === 'file' && (real !== null || isSkillFileName(path))) paths.push(path);
      else if (kind !== 'folder' || real === null || above.some((passed) => isUnder(real, passed)))
        outsideLinks.push(path);
      else {
        const inner = await skill.backend.list(childPath(skill.path, path));
        if (!isVirtualEnvironment(inner)) await walk(path, inner, [...above, real]);
      }
    }
  }

  await walk('', await skill.backend.list(skill.path), ['']);
  paths.sort(compareText);
  const infos = await skill.backend.stat(paths.map((path) => childPath(skill.path, path)));
  const files = infos.map((info, index) => {
    if (info instanceof Error) throw info;
    return { ...info, path: paths[index] ?? '' };
  });
  return { files, outsideLinks };
}

function tooManyFiles(skill: Place): SkillstackError {
  const limit = formatNumber(LIMITS.archiveEntries);
  return new SkillstackError(
    'too-many-files',
    `${locationOf(skill)} holds more than the limit of ${limit} files and folders.`,
    {
      nextStep: 'Move what does not belong to the skill out of its folder.',
    },
  );
}
