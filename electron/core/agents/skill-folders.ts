import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { AGENTS } from '../../../shared/agents/agents.ts';
import { FURTHER_AGENTS } from '../../../shared/agents/further-agents.ts';
import { attempt } from '../backends/index.ts';

export interface SkillFolder {
  path: string;
  scope: 'user' | 'project';
  /** The names of the agents that read it, the measured ones first. */
  agents: string[];
  exists: boolean;
}

export function isFolder(path: string): boolean {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return !(stats instanceof Error) && stats?.isDirectory() === true;
}

/** Each path under the home folder or a project where some agent keeps skills, with those agents. */
export function conventions(scope: SkillFolder['scope']): [path: string, agents: string[]][] {
  const uses = [
    ...AGENTS.flatMap(({ name, folders }) =>
      folders.filter((rule) => rule.scope === scope).map(({ path }) => ({ name, path })),
    ),
    ...FURTHER_AGENTS.map(([name, project, user]) => ({
      name,
      path: posix.join(scope === 'user' ? user : project, 'skills'),
    })),
  ];
  return [...Map.groupBy(uses, ({ path }) => path)].map(([path, same]) => [
    path,
    [...new Set(same.map(({ name }) => name))],
  ]);
}

export function skillFolders(home: string, project: string | undefined): SkillFolder[] {
  const under = (base: string, scope: SkillFolder['scope']): SkillFolder[] =>
    conventions(scope).map(([path, agents]) => ({
      path: join(base, path),
      scope,
      agents,
      exists: isFolder(join(base, path)),
    }));
  return [
    ...under(home, 'user'),
    ...(project === undefined || project === home ? [] : under(project, 'project')),
  ];
}
