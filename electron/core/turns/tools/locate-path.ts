import { join, resolve } from 'node:path';
import { SkillstackError } from '../../../../shared/errors.ts';
import type { SkillInfo } from '../../../../shared/skill/skill.ts';
import { pathWithin, realPathOf } from '../../storage/index.ts';
import { pathAndParents, type SkillFolders } from '../skill-folders.ts';
import type { SkillSource } from './skill-access.ts';
import { toolError } from './tool.ts';

export interface FileScope extends SkillSource {
  workspace: string;
  dataFolder: string;
  skillFolders: () => Promise<SkillFolders>;
}

export type ToolPath =
  /** `file` is still to be confined, by the loader. */
  | { skill: string; file: string }
  /** `real` may not exist yet. `file` is relative to the workspace. */
  | { skill: null; file: string; real: string };

/** Past what any system allows, and short enough to walk. */
const LONGEST_PATH = 4096;
const URL_START = /^[a-z][a-z\d+.-]+:\/\//i;

const slashed = (path: string): string => path.replaceAll('\\', '/');

export function nothingAt(path: string): SkillstackError {
  return toolError('file-not-found', `There is nothing at ${JSON.stringify(path)}.`);
}

function outside(path: string): SkillstackError {
  return toolError(
    'path-outside',
    `The path ${JSON.stringify(path)} is outside the workspace and the available skills.`,
  );
}

/** The innermost skill whose listed folder holds the path. */
function inListedFolder(skills: readonly SkillInfo[], path: string): ToolPath | null {
  let best: { skill: string; file: string } | null = null;
  for (const skill of skills) {
    const folder = slashed(skill.path).replace(/[^/]*$/, '');
    if (folder === '' || !`${path}/`.startsWith(folder)) continue;
    const file = path.slice(folder.length);
    if (!best || file.length < best.file.length) best = { skill: skill.name, file };
  }
  return best;
}

/** Says what a path that the model gave means. A hidden skill looks the same as a missing one. */
export async function createLocator(
  scope: FileScope,
): Promise<(path: string) => Promise<ToolPath>> {
  const skills = (await scope.loader.list()).filter(
    ({ name, manualOnly }) => !manualOnly || scope.attached?.has(name),
  );
  const workspace = realPathOf(scope.workspace);
  const dataFolder = realPathOf(scope.dataFolder);

  return async (given) => {
    if (given.length > LONGEST_PATH || given.includes('\0') || /^~($|[\\/])/.test(given))
      throw outside(given.slice(0, 200));
    const isUrl = URL_START.test(given);
    const named = isUrl
      ? given
      : resolve(scope.workspace, given.replace(/^\$(WORKSPACE|\{WORKSPACE\})(?=$|[\\/])/, '.'));
    const listed = inListedFolder(skills, slashed(named));
    if (listed) return listed;
    if (isUrl) throw outside(given);

    const real = realPathOf(named);
    const file = pathWithin(workspace, real);
    // A folder that the user picked may hold layers, or our own data.
    const { copies } = await scope.skillFolders();
    const folder = pathAndParents(real).find((path) => copies.has(path));
    const skill = folder && skills.find(({ path }) => copies.get(folder)?.includes(path));
    if (folder && skill) return { skill: skill.name, file: pathWithin(folder, real) ?? '' };
    if (file === null) throw outside(given);
    const isOurData = pathWithin(dataFolder, real) !== null && !pathWithin(dataFolder, workspace);
    if (folder || isOurData) throw nothingAt(given);
    return { skill: null, file, real: join(workspace, file) };
  };
}
