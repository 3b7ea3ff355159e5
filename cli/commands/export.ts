import type { Command } from 'commander';
import { SkillNotFoundError } from '../../electron/core/loaders/index.ts';
import { resolveUserPath } from '../../electron/core/storage/index.ts';
import { oneLine, printJson, printLines } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withCore } from '../with-core.ts';

interface ExportOptions extends StackOptions {
  out: string;
  includeEvals?: boolean;
  includeSecrets?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  addStackOptions(command)
    .argument('<name>', 'the skill; the copy that wins is exported')
    .requiredOption('--out <file>', 'the .skill file to write')
    .option('--include-evals', "include the skill's tests, which hold their answers")
    .option('--include-secrets', 'include .env files and private keys')
    .option('--json', 'print JSON')
    .action((name: string, options: ExportOptions) =>
      withCore(async (core) => {
        const view = await core.library.view(await chooseStack(core, options));
        const resolution = view.hiddenBy(name) ? undefined : view.find(name);
        const copy = resolution?.winner ?? resolution?.copies.at(-1);
        if (!copy) throw new SkillNotFoundError(name);
        const path = resolveUserPath(options.out, core.homeFolder);
        const { files, leftOut } = await core.importExport.exportTo(path, copy.path, {
          includeEvals: options.includeEvals ?? false,
          includesSecret: () => options.includeSecrets ?? false,
        });
        if (options.json) return printJson({ name, path, files, leftOut });
        printLines(
          [
            `Exported ${name} from ${copy.layer} to ${path}`,
            ...leftOut.map(
              (file) =>
                `Left out ${file}: it holds keys, is a link that leads outside, or has a name that is not UTF-8.`,
            ),
          ].map(oneLine),
        );
      }),
    );
}
