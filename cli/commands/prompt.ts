import type { Command } from 'commander';
import type { ListingFormat } from '../../shared/stack/listing.ts';
import { plain, printJson, printLines } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { warnOfUnloaded } from '../turn-output.ts';
import { formatOption, withTurns } from '../with-turns.ts';

export function define(command: Command): void {
  addStackOptions(command)
    .addOption(formatOption())
    .option('--json', 'print JSON')
    .action((flags: StackOptions & { format?: ListingFormat; json?: boolean }) =>
      withTurns(async (core) => {
        const stack = await chooseStack(core, flags);
        const { prompt, tokens } = await core.turns.prompt({
          loader: core.library.loader(() => stack),
          stack,
          options: { format: flags.format },
        });
        warnOfUnloaded(await core.library.view(stack));
        if (flags.json) return printJson({ prompt, tokens });
        printLines([plain(prompt)]);
        process.stderr.write(`\nAbout ${tokens.toLocaleString('en')} tokens, by estimate.\n`);
      }),
    );
}
