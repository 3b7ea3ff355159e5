import { z } from 'zod';
import { LIMITS } from '../../../../shared/limits.ts';
import { message, toMessage, type Message } from '../../../../shared/messages/message.ts';
import { listedSkills, skillBullet } from '../../../../shared/stack/listing.ts';
import type { LoadedSkill } from '../../loaders/index.ts';
import { confineWorkingDirectory, withSkillFolder, type Executor } from '../../scripts/index.ts';
import { cutToReadLimit, loadedSkillText, scriptText } from './model-text.ts';
import { fillCommand, pluginFilesIn } from './placeholders.ts';
import {
  openSkill,
  pathInSkill,
  readSkillFile,
  reportLoad,
  type SkillSource,
} from './skill-access.ts';
import { defineTool, type Tool } from './tool.ts';

/** Systems refuse a longer argument, and nobody could review one before approving it. */
const COMMAND_CHARACTERS = 30_000;

const skill_name = z.string().describe("The skill's name, exactly as listed.");

const LIST = {
  name: 'skill__list_skills',
  description: 'List the names and descriptions of the available skills.',
  input: z.object({}),
} as const;

const LOAD = {
  name: 'skill__load_skill',
  description:
    "Load a skill: get its instructions and the list of its files. Do this before starting a task that the skill's description covers.",
  input: z.object({
    skill_name,
    arguments: z.string().optional().describe('What to apply it to, if it takes arguments.'),
  }),
} as const;

const READ = {
  name: 'skill__read_content',
  description: "Read one of a skill's files as text.",
  input: z.object({
    skill_name,
    file_path: z.string().describe("Relative to the skill's folder."),
  }),
} as const;

const EXECUTE = {
  name: 'skill__execute_script',
  description:
    "Run a shell command in a skill's folder, as its instructions say. The WORKSPACE environment variable holds the folder for input and output files.",
  input: z.object({
    skill_name,
    command: z
      .string()
      .min(1)
      .refine(
        (command) => command.length <= COMMAND_CHARACTERS,
        `The limit is ${COMMAND_CHARACTERS} characters.`,
      ),
    working_directory: z
      .string()
      .optional()
      .describe("A folder within the skill. Default: the skill's own."),
    max_run_ms: z
      .number()
      .optional()
      .describe(`Default ${LIMITS.scriptDefaultMs}, at most ${LIMITS.scriptMaxMs}.`),
  }),
} as const;

const PERMISSION = {
  name: 'request_load_skill_permission',
  description:
    'Ask for permission to load a skill. If it is granted, read the location that is returned.',
  input: z.object({ skill_name }),
} as const;

/** Models send 0 to mean "the default". */
function deadline(askedMs: number | undefined): number {
  return askedMs && askedMs > 0
    ? Math.min(Math.ceil(askedMs), LIMITS.scriptMaxMs)
    : LIMITS.scriptDefaultMs;
}

/** A skill that was taken out of its plugin leaves behind the files that they shared. */
function pluginAdvice(
  skill: LoadedSkill,
  command: string,
  { exitCode, stderr }: { exitCode: number | null; stderr: string },
): Message | undefined {
  if (exitCode === 0) return undefined;
  const missing = stderr
    .split('\n')
    .filter((line) => /No such file|ENOENT|Cannot find/i.test(line));
  const file = pluginFilesIn(`${skill.body}\n${command}`, skill).find((path) =>
    missing.some((line) => line.includes(path)),
  );
  return file === undefined ? undefined : message('script-advice.plugin-file', { file });
}

function scriptTool(source: SkillSource, executor: Executor<Message | string>): Tool {
  return defineTool(
    EXECUTE,
    async ({ skill_name: name, command, working_directory, max_run_ms }, context) => {
      const skill = await openSkill(source, name, context);
      const wanted = pathInSkill(skill, working_directory || '.');
      const filling = { ...skill, workspace: source.workspace };
      return withSkillFolder(source.loader, skill, async (root) => {
        const workingDirectory = await confineWorkingDirectory(root, wanted);
        const state = (await executor.sandbox?.(name)) ?? {
          sandboxed: false,
          reason: message('no-sandbox.none'),
        };
        const sandbox = state.sandboxed ? state : { ...state, reason: toMessage(state.reason) };
        await context.permit?.({ kind: 'script', skill: name, command, workingDirectory, sandbox });
        // The skill may have been switched off while the question was on screen.
        await source.loader.resolveRoot(name);

        const timeoutMs = deadline(max_run_ms);
        context.report?.({ type: 'script-started', skill: name, command, sandbox });
        const { advice, ...ended } = await executor.run({
          skill: name,
          command: fillCommand(command, filling, root),
          root,
          workingDirectory,
          timeoutMs,
          signal: context.signal,
          onOutput: (stream, text) => context.report?.({ type: 'script-output', stream, text }),
        });
        const result = {
          ...ended,
          advice: pluginAdvice(skill, command, ended) ?? (advice ? toMessage(advice) : undefined),
        };
        context.report?.({ type: 'script-ended', ...result });
        const cut =
          (max_run_ms ?? 0) > timeoutMs
            ? `\nmax_run_ms was cut to the limit of ${timeoutMs} ms.`
            : '';
        const wasStopped =
          context.signal?.aborted === true && ended.exitCode === null && !ended.timedOut;
        return scriptText(result, timeoutMs, wasStopped) + cut;
      });
    },
  );
}

/** The `skill__…` tools. Without an executor, the one that runs scripts is left out. */
export function createSkillTools({
  executor,
  ...source
}: SkillSource & { executor?: Executor<Message | string> | undefined }): Tool[] {
  return [
    defineTool(LIST, async () => {
      const bullets = listedSkills(await source.loader.list()).map(skillBullet);
      return cutToReadLimit(bullets.join('\n')) || 'There are no skills.';
    }),
    defineTool(LOAD, async ({ skill_name: name, arguments: given }, context) => {
      const skill = await openSkill(source, name, context);
      const call = { workspace: source.workspace, arguments: given, isCommand: true };
      return reportLoad(skill, loadedSkillText(skill, call), context);
    }),
    defineTool(READ, (input, context) =>
      readSkillFile(source, input.skill_name, input.file_path, context),
    ),
    ...(executor ? [scriptTool(source, executor)] : []),
  ];
}

export function createPermissionTool(source: SkillSource): Tool {
  return defineTool(PERMISSION, async ({ skill_name: name }, context) => {
    const { path } = await openSkill(source, name, context);
    return `Permission granted. Read ${path} with read_file.`;
  });
}
