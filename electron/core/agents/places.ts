import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { AgentRules, FolderRule } from '../../../shared/agents/agent-rules.ts';
import type { Root } from '../../../shared/agents/build-view.ts';
import { userError } from '../../../shared/errors.ts';
import { resolveUserPath } from '../storage/index.ts';
import { isFolder } from './skill-folders.ts';

export interface Places {
  home: string;
  /** What stands for `/`: admin folders are under it, and no climb goes above it. */
  system: string;
  env: NodeJS.ProcessEnv;
  /** The folder that the agent is started in, and then each above it. Empty with no project. */
  upwards: string[];
  /** The repository's root as an index into `upwards`, or -1 outside git. */
  gitRoot: number;
}

export function projectFolder(typed: string | undefined, homeFolder: string): string | undefined {
  if (!typed) return undefined;
  const path = resolveUserPath(typed, homeFolder);
  // An agent sees its working folder with links resolved, and climbs from there.
  if (isFolder(path)) return realpathSync.native(path);
  throw userError('project-not-found', { path });
}

export function placesFor(
  home: string,
  env: NodeJS.ProcessEnv,
  project: string | undefined,
): Places {
  const system = resolve(env.SKILLSTACK_SYSTEM_ROOT || '/');
  const upwards: string[] = [];
  for (let folder = projectFolder(project, home); folder !== undefined;) {
    upwards.push(folder);
    folder = folder === system || folder === dirname(folder) ? undefined : dirname(folder);
  }
  return {
    home,
    system,
    env,
    upwards,
    gitRoot: upwards.findIndex((folder) => existsSync(join(folder, '.git'))),
  };
}

/** The project, and the parents that this agent climbs to. */
export function foldersClimbed({ climbs }: AgentRules, { upwards, gitRoot }: Places): string[] {
  if (gitRoot >= 0) return upwards.slice(0, climbs.inGit ? gitRoot + 1 : 1);
  return climbs.outsideGit ? upwards : upwards.slice(0, 1);
}

function isInProject({ scope }: Pick<FolderRule, 'scope'>): boolean {
  return scope === 'project' || scope === 'command';
}

/** The folders that an agent reads by its rules alone, whether or not they exist. */
export function rootsByRule(rules: AgentRules, places: Places): Root[] {
  const fixed = rules.folders
    .filter((rule) => !isInProject(rule))
    .map((rule) => ({
      ...rule,
      path: join(rule.scope === 'admin' ? places.system : places.home, rule.path),
    }));
  const climbed = foldersClimbed(rules, places).flatMap((folder, distance) =>
    rules.folders
      .filter((rule) => isInProject(rule) && rule.only !== (distance === 0 ? 'parents' : 'here'))
      .map((rule) => ({ ...rule, path: join(folder, rule.path), distance })),
  );
  // A climb may pass through the home folder, whose skills are still the user's.
  return [...fixed, ...climbed.filter(({ path }) => !fixed.some((root) => root.path === path))];
}
