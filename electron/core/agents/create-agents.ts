import type { AgentEntry, AgentView } from '../../../shared/agents/agent-view.ts';
import { findAgent } from '../../../shared/agents/agents.ts';
import { userError } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { Curation } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import { createFactsReader } from './facts-reader.ts';
import { canOpen, introduce, outcomeOfFix, planFix, type PlannedFix } from './fixes.ts';
import { placesFor } from './places.ts';
import { skillFolders, type SkillFolder } from './skill-folders.ts';
import { createSurvey, type Survey } from './survey.ts';
import {
  bestFirst,
  buildRows,
  pageOf,
  summarizeView,
  type AgentSummary,
  type Page,
  type PageRequest,
  type Row,
} from './table.ts';
import { homeForCopy } from './unread-roots.ts';
import { createViewLoader, type ViewLoader } from './view-loader.ts';

interface Situation {
  /** The folder that the agent is started in. Without one, only the user's own folders count. */
  project?: string | undefined;
  /** The model's context window. Default: the agent's own. */
  contextTokens?: number | undefined;
}

type ViewRequest = Situation & { agent: string };
type SkillRequest = ViewRequest & { skill: string };
type CopyRequest = SkillRequest & { path: string };

export interface Agents {
  /** Where agents keep skills, under the home folder and in a project. */
  folders(project?: string): SkillFolder[];
  /** What an agent lists as of the first call. Make a new one for each turn. */
  loader(request: ViewRequest): ViewLoader;
  /** These share one look at the disk, until `lookAgain` or a change in the library. */
  table(
    request: Situation & PageRequest & { agents: string[] },
  ): Promise<Page & { agents: AgentSummary[] }>;
  copies(
    request: SkillRequest,
  ): Promise<(AgentEntry & { oneClick: Message | null; canOpen: boolean })[]>;
  fix(request: CopyRequest): Promise<{ undo: string; outcome: Message }>;
  /** Makes a skill's copies known to the library, so that the editor can open them. */
  introduce(request: SkillRequest): Promise<void>;
  lookAgain(): void;
}

export function createAgents({
  homeFolder,
  env,
  library,
  topics,
  curation,
}: Foundation & { curation: Curation }): Agents {
  const readFacts = createFactsReader();
  const look = (project: string | undefined): Survey =>
    createSurvey(placesFor(homeFolder, env, project), readFacts);
  let latest: { project: string | undefined; survey: Survey } | undefined;
  // Kept, so that searching and paging do not build 10,000 rows again.
  let built: { from: unknown[]; rows: Row[]; agents: AgentSummary[] } | undefined;

  function surveyOf({ project }: Situation): Survey {
    if (!latest || latest.project !== project) latest = { project, survey: look(project) };
    return latest.survey;
  }
  const viewOf = (request: ViewRequest): Promise<AgentView> =>
    surveyOf(request).view(findAgent(request.agent), request.contextTokens);

  function lookAgain(): void {
    latest = undefined;
    topics.announce('agents');
  }
  topics.subscribe((topic) => topic === 'library' && latest && lookAgain());

  async function entriesOf(request: SkillRequest): Promise<AgentEntry[]> {
    const { skill } = request;
    const entries = (await viewOf(request)).entries.filter((entry) => entry.skill === skill);
    const winner = (await library.view()).find(skill)?.winner;
    if (entries.length > 0 || !winner) return bestFirst(entries);
    const rules = findAgent(request.agent);
    const fix = message('remedy.only-in-library', {
      folder: homeForCopy(rules, surveyOf(request).places, 'user') ?? '',
    });
    const remarks = [
      {
        code: 'only-in-library',
        message: message('remark.only-in-library', { layer: winner.layer, agent: rules.name }),
        fix,
        harmless: true,
      },
    ];
    return [
      {
        skill,
        name: skill,
        path: winner.path,
        status: 'not-found',
        scope: 'user',
        root: '',
        links: [],
        description: null,
        remarks,
      },
    ];
  }

  function plan(
    request: SkillRequest,
    entry: AgentEntry,
    all: readonly AgentEntry[],
  ): Promise<PlannedFix | null> {
    const nameIsTaken = all.some(({ status }) => status !== 'not-found');
    return planFix(library, findAgent(request.agent), surveyOf(request).places, entry, nameIsTaken);
  }

  return {
    lookAgain,
    folders: (project) => skillFolders(placesFor(homeFolder, env, project)),
    loader({ agent, project, contextTokens }) {
      const rules = findAgent(agent);
      return createViewLoader(rules, async () => look(project).view(rules, contextTokens));
    },
    async table(request) {
      // First, as a layer's first scan counts as a change, which would discard the look below.
      const stack = await library.view();
      const views: AgentView[] = [];
      for (const agent of request.agents) views.push(await viewOf({ ...request, agent }));
      const from = [stack, request.locale, ...views];
      if (built?.from.length !== from.length || built.from.some((part, at) => part !== from[at])) {
        built = {
          from,
          rows: buildRows(views, stack, request.locale),
          agents: views.map(summarizeView),
        };
      }
      return { ...pageOf(built.rows, request), agents: built.agents };
    },
    async copies(request) {
      const entries = await entriesOf(request);
      return Promise.all(
        entries.map(async (entry) => ({
          ...entry,
          canOpen: canOpen(entry),
          oneClick: (await plan(request, entry, entries))?.title ?? null,
        })),
      );
    },
    async fix(request) {
      latest = undefined;
      const entries = await entriesOf(request);
      const entry = entries.find(({ path }) => path === request.path);
      const planned = entry && (await plan(request, entry, entries));
      const done =
        planned && (await curation.change((steps) => planned.run(steps)).finally(lookAgain));
      if (!done) {
        lookAgain();
        throw userError('no-fix');
      }
      const now = (await viewOf(request)).entries.find(
        ({ path, links }) => path === done.result || links.includes(done.result),
      );
      return {
        undo: done.undo,
        outcome: outcomeOfFix(request.skill, findAgent(request.agent), now),
      };
    },
    async introduce(request) {
      for (const entry of (await entriesOf(request)).filter(canOpen))
        await introduce(library, entry);
    },
  };
}
