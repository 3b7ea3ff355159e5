import { KEYWORD, type ModelChoice } from '../../../shared/models/model-choice.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import { agentOptionsSchema, type AgentOptions } from '../../../shared/turns/agent-options.ts';
import type { Foundation } from '../foundation.ts';
import type { Models } from '../models/index.ts';
import { createScripts, type Executor, type Scripts } from '../scripts/index.ts';
import { realPathOf, type SettingsSection } from '../storage/index.ts';
import { createKeywordRunner } from './keyword-runner.ts';
import { createModelRunners } from './model-runner.ts';
import { runTurn } from './run-turn.ts';
import type { Runner } from './runner.ts';
import { createSkillFolders, foldersToHide } from './skill-folders.ts';
import { createStepPlanner } from './step-planner.ts';
import { createPermissionTool, createSkillTools } from './tools/skill-tools.ts';
import type { Tool } from './tools/tool.ts';
import { createWorkspaceTools } from './tools/workspace-tools.ts';
import type { PromptRequest, TurnRequest, TurnResult, Workspace } from './turn.ts';

export interface Turns {
  options: SettingsSection<AgentOptions>;
  scripts: Scripts;
  /** The playground, the command line and every test trial run this. It never rejects. */
  runTurn(request: TurnRequest): Promise<TurnResult>;
  /** A new chat's system prompt. `requestTokens` counts the tools' definitions too. */
  prompt(
    request: PromptRequest,
  ): Promise<{ prompt: string; tokens: number; requestTokens: number }>;
  /** With the sandbox and the variables of the settings. */
  executor(place: { workspace: string; stack?: Stack | undefined }): Executor;
}

export function createTurns(dependencies: Foundation & { models: Models }): Turns {
  const { dataFolder, homeFolder, library, models } = dependencies;
  const options = dependencies.settings.section('agent', agentOptionsSchema);
  const scripts = createScripts({ ...dependencies, keychain: models.keychain, modelKeys: models });
  const skillFolders = createSkillFolders(library);
  const planStep = createStepPlanner(library, scripts);
  const keywordRunner = createKeywordRunner();
  const modelRunner = createModelRunners(models);
  const runnerFor = (choice: ModelChoice): Runner =>
    choice.provider === KEYWORD.provider ? keywordRunner : modelRunner(choice);
  const closing = new AbortController();

  dependencies.onClose(() => {
    closing.abort();
    return scripts.close();
  });

  function optionsFor(request: PromptRequest): AgentOptions {
    const given = Object.entries(request.options ?? {}).filter(([, value]) => value !== undefined);
    return { ...options.get(), ...Object.fromEntries(given) };
  }

  const executor: Turns['executor'] = ({ workspace, stack }) =>
    scripts.executor({
      workspace,
      hidden: async (root) =>
        foldersToHide(
          await skillFolders(stack),
          [homeFolder, dataFolder].map(realPathOf),
          root,
          realPathOf(workspace),
        ),
    });

  function toolsFor(
    request: PromptRequest & Pick<TurnRequest, 'aroundScript'>,
    { folder, askBeforeWrite }: Workspace,
    attached: ReadonlySet<string>,
  ): Tool[] {
    const { loader, stack, aroundScript = (run) => run() } = request;
    const plain = executor({ workspace: folder, stack });
    const wrapped: Executor = { ...plain, run: (script) => aroundScript(() => plain.run(script)) };
    return [
      ...createSkillTools({ loader, attached, workspace: folder, executor: wrapped }),
      createPermissionTool({ loader, attached }),
      ...createWorkspaceTools({
        loader,
        attached,
        workspace: folder,
        dataFolder,
        skillFolders: () => skillFolders(stack),
        gate: dependencies.operations.gate,
        simulateRemoval: optionsFor(request).simulateRemoval,
        keepCopies: askBeforeWrite,
      }),
    ];
  }

  return {
    options,
    scripts,
    executor,
    runTurn: (request) =>
      runTurn(request, {
        options: optionsFor(request),
        signal: AbortSignal.any([closing.signal, ...(request.signal ? [request.signal] : [])]),
        tools: (attached) => toolsFor(request, request.workspace, attached),
        runner: runnerFor(request.model),
        modelKeys: () => models.knownKeys(),
        planStep,
      }),
    async prompt(request) {
      // These tools are only described, never run.
      const tools = toolsFor(request, { folder: dataFolder, askBeforeWrite: true }, new Set());
      const plan = await planStep(request, optionsFor(request), tools, []);
      const tokens = plan.tokens.preamble + plan.offer.tokens;
      return { prompt: plan.prompt, tokens, requestTokens: tokens + plan.tokens.tools };
    },
  };
}
