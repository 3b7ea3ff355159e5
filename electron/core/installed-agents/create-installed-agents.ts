import { failure } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import { z } from 'zod';
import {
  INSTALLED_AGENT_IDS,
  type Installation,
  type InstalledAgentId,
} from '../../../shared/models/installed-agents.ts';
import type { AgentChoice } from '../../../shared/models/model-choice.ts';
import type { Offer } from '../../../shared/models/offers.ts';
import { runnerOf } from '../../../shared/models/runners.ts';
import type { Usage } from '../../../shared/turns/events.ts';
import type { Foundation } from '../foundation.ts';
import {
  instructionsWithSchema,
  ModelError,
  outermostObject,
  wrongShape,
  type Generated,
  type Models,
  type ObjectRequest,
} from '../models/index.ts';
import { type Scripts } from '../scripts/index.ts';
import type { SettingsSection } from '../storage/index.ts';
import {
  createAgentFolders,
  withAgentFolder,
  markAsRepository,
  type AgentFolder,
  type FolderRequest,
} from './agent-folder.ts';
import type { AgentJob, AgentReport, Driver } from './driver.ts';
import { DRIVERS } from './drivers/drivers.ts';
import { namesOf } from './explain-failure.ts';
import { createVersionReader, findProgram } from './find-program.ts';
import { keyVariables } from './key-variables.ts';

const agentSettingsSchema = z.object({
  /** The pickers offer each agent with its own model, and once more with each of these. */
  models: z
    .partialRecord(z.enum(INSTALLED_AGENT_IDS), z.array(z.string().trim().min(1)))
    .default({}),
});

type Assignment = Pick<AgentJob, 'prompt' | 'access' | 'folder' | 'skills' | 'signal' | 'report'>;

/** The agents' own programs on this computer. Every failure is a `ModelError` with a next step. */
export interface InstalledAgents {
  settings: SettingsSection<z.infer<typeof agentSettingsSchema>>;
  /** Those whose program is there. Nothing is run. */
  installed(): Promise<InstalledAgentId[]>;
  offers(): Promise<Offer[]>;
  /** Null when it is not installed. It runs the program, to ask for its version. */
  find(id: InstalledAgentId): Promise<Installation | null>;
  /** Lends a scratch folder that holds the loader's skills. */
  inFolder<Result>(
    request: Omit<FolderRequest, 'skillsFolder'>,
    work: (folder: AgentFolder) => Promise<Result>,
  ): Promise<Result>;
  run(choice: AgentChoice, assignment: Assignment): Promise<void>;
  generateObject<Value>(
    choice: AgentChoice,
    request: ObjectRequest<Value>,
  ): Promise<Generated<Value>>;
  /** Ours, and those among the variables that an agent inherits. */
  keys(): string[];
  /** Ends every agent that is running, for good. */
  close(): Promise<void>;
}

const ignore = (): void => undefined;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw wrongShape();
  }
}

export function createInstalledAgents({
  env,
  homeFolder,
  settings,
  models,
  scripts,
}: Pick<Foundation, 'env' | 'homeFolder' | 'settings'> & {
  models: Models;
  scripts: Scripts;
}): InstalledAgents {
  const folders = createAgentFolders(homeFolder, env);
  const versionOf = createVersionReader(env);
  const closing = new AbortController();
  const running = new Set<Promise<unknown>>();

  function tracked<Result>(work: Promise<Result>): Promise<Result> {
    const result = work.finally(() => running.delete(result));
    running.add(result);
    return result;
  }

  const keys = (): string[] => [
    ...models.knownKeys(),
    ...keyVariables(env).flatMap((name) => env[name] ?? []),
  ];

  async function installed(): Promise<InstalledAgentId[]> {
    const programs = await Promise.all(INSTALLED_AGENT_IDS.map((id) => findProgram(id, env)));
    return INSTALLED_AGENT_IDS.filter((_, index) => programs[index] !== null);
  }

  async function open(id: InstalledAgentId): Promise<{ program: string; driver: Driver }> {
    const program = await findProgram(id, env);
    if (program === null) throw new ModelError(failure('agent-missing', namesOf(id)));
    return { program, driver: await DRIVERS[id]() };
  }

  async function run(choice: AgentChoice, assignment: Assignment): Promise<void> {
    const { provider: id, model, ownSetup = false } = choice;
    const { patienceSeconds } = models.settings.get();
    const signal = AbortSignal.any([closing.signal, assignment.signal]);
    const { runJob } = await import('./run-job.ts');
    const answered = Promise.withResolvers<void>();
    const ended = tracked(
      runJob(
        { id, ...(await open(id)), patienceSeconds, keys: keys(), onAnswered: answered.resolve },
        {
          ...assignment,
          model,
          ownSetup,
          home: homeFolder,
          env,
          signal,
          sandboxFault: () => scripts.sandboxFault(),
        },
      ),
    );
    // An agent that only read leaves nothing to collect, so the next trial need not wait for its exit.
    await (assignment.access === 'read' ? Promise.race([answered.promise, ended]) : ended);
  }

  async function answer<Value>(
    { provider, model }: AgentChoice,
    request: ObjectRequest<Value>,
    folder: string,
  ): Promise<Generated<Value>> {
    let text = '';
    let usage: Usage = { inputTokens: 0, outputTokens: 0 };
    const report: AgentReport = {
      text: (delta) => void (text += delta),
      // What it said before a call was not yet its answer.
      call: () => void (text = ''),
      spent: (totals) => void (usage = totals.usage),
      mayRun: async () => false,
      settled: async () => undefined,
      reasoning: ignore,
      loaded: ignore,
      read: ignore,
      result: ignore,
      retrying: ignore,
    };
    await markAsRepository(folder);
    const prompt = `${instructionsWithSchema(request)}\n\n${request.prompt}`;
    const signal = request.signal ?? closing.signal;
    await run(
      { provider, model },
      { prompt, access: 'answer', folder, skills: [], signal, report },
    );
    const parsed = request.schema.safeParse(parseJson(outermostObject(text)));
    if (!parsed.success) throw wrongShape();
    return { value: parsed.data, usage };
  }

  return {
    settings: settings.section('installedAgents', agentSettingsSchema),
    keys,
    run,
    installed,
    offers: async () =>
      (await installed()).map((provider) => ({
        choice: { provider },
        label: runnerOf({ provider }).label,
        detail: message('offer.agent'),
      })),
    async find(id) {
      const program = await findProgram(id, env);
      if (program === null) return null;
      return { id, program, version: await versionOf(program), tested: namesOf(id).tested };
    },
    async inFolder(request, work) {
      const { skillsFolder } = (await open(request.choice.provider)).driver;
      return tracked(folders.use({ ...request, skillsFolder }, work));
    },
    generateObject: (choice, request) =>
      tracked(withAgentFolder((folder) => answer(choice, request, folder))),
    async close() {
      closing.abort();
      await Promise.allSettled(running);
      await folders.close();
    },
  };
}
