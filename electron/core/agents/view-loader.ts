import { basename, dirname } from 'node:path';
import type { AgentRules, Scope } from '../../../shared/agents/agent-rules.ts';
import { isShown, type AgentEntry, type AgentView } from '../../../shared/agents/agent-view.ts';
import { factsFor } from '../../../shared/agents/read-as-agent.ts';
import { readSkillFacts } from '../../../shared/agents/skill-facts.ts';
import type { SkillCopy, SkillInfo } from '../../../shared/skill/skill.ts';
import { decodeText } from '../../../shared/skill/text-file.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { createFilesystemBackend, type Backend } from '../backends/index.ts';
import {
  confineToSkill,
  filesForModel,
  SkillNotFoundError,
  withheldFrom,
  type SkillLoader,
  type Withheld,
} from '../loaders/index.ts';
import { readWhole } from '../skill-files/index.ts';
import { hashOf } from '../storage/index.ts';

interface OfferedSkill {
  skill: SkillInfo;
  scope: Scope;
}

/** By name. A loader cannot hold a name twice, so further copies that the agent lists are numbered. */
function offered({ entries }: AgentView): Map<string, OfferedSkill> {
  const offer = ({ status, scope, description, path }: AgentEntry, name: string): OfferedSkill => {
    const layer = status === 'ambiguous' ? `${scope}, but no set winner` : scope;
    const skill = {
      name,
      description: description ?? '',
      path,
      layer,
      metadata: {},
      allowedTools: [],
      manualOnly: false,
      extra: {},
    };
    return { skill, scope };
  };
  const named = Map.groupBy(
    entries.filter((entry) => isShown(entry) || entry.status === 'ambiguous'),
    ({ name }) => name,
  );
  const skills = [...named].flatMap(([name, copies]) =>
    copies.flatMap((entry, index) =>
      index === 0
        ? offer(entry, name)
        : isShown(entry)
          ? offer(entry, `${name} (${index + 1})`)
          : [],
    ),
  );
  return new Map(
    skills
      .sort((left, right) => compareText(left.skill.name, right.skill.name))
      .map((found) => [found.skill.name, found]),
  );
}

export interface ViewLoader extends SkillLoader {
  /** The copies that the agent's view holds but that are not offered, each with its reasons. */
  leftOut(): Promise<AgentEntry[]>;
}

/** What an agent lists, as a library. Its skills need not be ones that our own parser would load. */
export function createViewLoader(
  rules: AgentRules,
  currentView: () => Promise<AgentView>,
): ViewLoader {
  let view: Promise<AgentView> | undefined;
  const firstView = (): Promise<AgentView> => (view ??= currentView());
  let skills: Promise<Map<string, OfferedSkill>> | undefined;
  const byName = (): Promise<Map<string, OfferedSkill>> => (skills ??= firstView().then(offered));

  async function open(name: string): Promise<{
    skill: SkillInfo;
    backend: Required<Backend>;
    copy: SkillCopy;
    withheld: Withheld;
  }> {
    const found = (await byName()).get(name);
    if (!found) throw new SkillNotFoundError(name);
    const { skill, scope } = found;
    const { path, layer } = skill;
    const copy = {
      name,
      layer,
      path,
      folder: '',
      file: basename(path),
      fields: skill,
      problems: [],
      size: 0,
      stamp: '',
    };
    // A command is one file, in a folder that it shares with others.
    const withheld =
      scope === 'command' ? (file: string): boolean => file !== copy.file : withheldFrom(copy, []);
    return { skill, backend: createFilesystemBackend(dirname(path)), copy, withheld };
  }

  return {
    list: async () => [...(await byName()).values()].map(({ skill }) => skill),
    async leftOut() {
      const paths = new Set([...(await byName()).values()].map(({ skill }) => skill.path));
      return (await firstView()).entries.filter(({ path }) => !paths.has(path));
    },
    async load(name) {
      const { skill, backend, copy, withheld } = await open(name);
      const bytes = await readWhole({ backend, path: copy.file });
      const file = decodeText(bytes);
      return {
        ...skill,
        body: file.text.slice(factsFor(rules, readSkillFacts(file)).bodyStart).trimStart(),
        hash: hashOf(bytes),
        directory: backend.locate(''),
        files: await filesForModel({ backend, path: '' }, withheld),
      };
    },
    async read(name, file) {
      const { backend, copy, withheld } = await open(name);
      return readWhole({ backend, path: await confineToSkill(backend, copy, file, withheld) });
    },
    resolveRoot: async (name) => (await open(name)).backend.realPath(''),
  };
}
