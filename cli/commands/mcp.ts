import { once } from 'node:events';
import { mkdirSync, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Command } from 'commander';
import type { Foundation } from '../../electron/core/foundation.ts';
import { problemsOf, serialJob } from '../../electron/core/library/index.ts';
import type { Executor } from '../../electron/core/scripts/index.ts';
import { resolveUserPath } from '../../electron/core/storage/index.ts';
import { errorText } from '../../shared/errors.ts';
import { say } from '../../shared/messages/say.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { createSkillsServer } from '../mcp/skills-server.ts';
import { oneLine } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withFoundation } from '../with-foundation.ts';

interface Options extends StackOptions {
  allowScripts?: boolean;
  workspace?: string;
}

type ExecutorFor = (place: { workspace: string; stack: Stack }) => Executor;

/** Stdout belongs to the protocol. */
const warn = (text: string): void => void process.stderr.write(`skillstack: ${oneLine(text)}\n`);

/** Scripts that are still running when the client leaves are ended before the process is. */
function scriptRunner(
  { dataFolder, homeFolder, onClose }: Foundation,
  { workspace: typed }: Options,
  executorFor: ExecutorFor,
  stack: () => Stack,
): Executor {
  const workspace =
    typed === undefined ? join(dataFolder, 'mcp-workspace') : resolveUserPath(typed, homeFolder);
  const running = new Set<Promise<unknown>>();
  mkdirSync(workspace, { recursive: true });
  onClose(() => Promise.allSettled(running));
  return {
    run(request) {
      const script = executorFor({ workspace, stack: stack() }).run(request);
      running.add(script);
      return script.finally(() => running.delete(script));
    },
  };
}

async function serve(
  foundation: Foundation,
  options: Options,
  executorFor?: ExecutorFor,
): Promise<void> {
  const { library, topics, homeFolder, onClose } = foundation;
  let stack = await chooseStack(foundation, options);
  const catchUp = serialJob(() =>
    chooseStack(foundation, options).then(
      (chosen) => void (stack = chosen),
      (error: unknown) => warn(`The stack stays as it was. ${errorText(error)}`),
    ),
  );
  const executor = executorFor && scriptRunner(foundation, options, executorFor, () => stack);
  const skills = createSkillsServer(
    library.loader(() => stack),
    executor,
    catchUp,
  );

  const announce = serialJob(() =>
    skills.announceChanges().catch((error: unknown) => warn(errorText(error))),
  );
  const onChange = (): void => void announce();
  const ended = Promise.race([
    once(process.stdin, 'end'),
    once(process, 'SIGINT'),
    once(process, 'SIGTERM'),
  ]);
  for (const { severity, path, message } of problemsOf(await library.view(stack))) {
    if (severity === 'error') warn(`${path}: ${say(message)}`);
  }
  await library.follow();
  onClose(topics.subscribe((topic) => topic === 'library' && onChange()));
  if (options.stack !== undefined) {
    const file = resolveUserPath(options.stack, homeFolder);
    watchFile(file, { interval: 1000 }, onChange);
    onClose(() => unwatchFile(file, onChange));
  }

  await skills.server.connect(new StdioServerTransport());
  await ended;
  await skills.close();
}

export function define(command: Command): void {
  addStackOptions(command)
    .option('--allow-scripts', 'offer the tool that runs scripts; only the client can ask first')
    .option(
      '--workspace <dir>',
      'the folder that scripts work in (default: one in the data folder)',
    )
    .action(async (options: Options) => {
      if (!options.allowScripts) return withFoundation((foundation) => serve(foundation, options));
      const { withTurns } = await import('../with-turns.ts');
      return withTurns((core) => serve(core, options, (place) => core.turns.executor(place)));
    });
}
