import type { Command } from 'commander';
import type { PublishPlan } from '../../electron/core/publish/index.ts';
import { say } from '../../shared/messages/say.ts';
import { EXIT, oneLine, printJson, printLines, printTable } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withCore } from '../with-core.ts';
import { cancelOnSignals } from '../with-foundation.ts';

interface Options extends StackOptions {
  dryRun?: boolean;
  withdraw?: boolean;
  includeSecrets?: boolean;
  json?: boolean;
}

function printForPeople({ folder, items, counts }: PublishPlan, dryRun: boolean): void {
  printTable(
    items
      .filter(({ action }) => action !== 'unchanged')
      .map(({ action, name, layer, message }) => [
        action,
        name,
        message ? say(message) : (layer ?? ''),
      ]),
  );
  const { add, update, remove, skip, unchanged } = counts;
  printLines([
    ...items.flatMap(({ warning }) => (warning ? `warning: ${oneLine(say(warning))}` : [])),
    `${folder}: ${add} added, ${update} updated, ${remove} removed, ${skip} skipped, ${unchanged} unchanged.`,
    ...(dryRun
      ? ['This was a dry run: nothing was written.']
      : update + remove > 0
        ? ['The earlier copies are in the app’s trash.']
        : []),
  ]);
}

export function define(command: Command): void {
  addStackOptions(command)
    .argument('<folder>', 'a folder that an agent reads, such as ~/.claude/skills')
    .option('--dry-run', 'show the plan and write nothing')
    .option('--withdraw', 'remove what was published there, instead')
    .option('--include-secrets', 'include .env files and private keys')
    .option('--json', 'print JSON')
    .action((folder: string, options: Options) =>
      withCore(async (core) => {
        const { dryRun = false, withdraw, json } = options;
        const { publish } = core;
        cancelOnSignals(core);
        const request = {
          folder,
          withdraw,
          stack: await chooseStack(core, options),
          includesSecret: () => options.includeSecrets ?? false,
        };

        const plan = await (dryRun ? publish.plan(request) : publish.apply(request));

        if (json) printJson({ folder: plan.folder, dryRun, skills: plan.items });
        else printForPeople(plan, dryRun);
        if (plan.counts.skip > 0) process.exitCode = EXIT.failed;
      }),
    );
}
