import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { styleText } from 'node:util';
import type { Command } from 'commander';
import { fixStack, validateStack } from '../../electron/core/editor/index.ts';
import { isSkillFileName } from '../../electron/core/skill-files/index.ts';
import { userError } from '../../shared/errors.ts';
import { say } from '../../shared/messages/say.ts';
import { isMechanical } from '../../shared/skill/apply-fixes.ts';
import type { Problem } from '../../shared/skill/problem.ts';
import {
  EXIT,
  oneLine,
  printJson,
  printLines,
  problemJson,
  problemLine,
  showProgress,
} from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withCore } from '../with-core.ts';
import { cancelOnSignals } from '../with-foundation.ts';

interface ValidateOptions extends StackOptions {
  strict?: boolean;
  fix?: boolean;
  encoding?: string;
  json?: boolean;
}

/** A commit hook or a shell pattern names the SKILL.md, not its folder. */
function folderOf(path: string): string {
  const isFile =
    isSkillFileName(basename(path)) &&
    statSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
  return isFile ? dirname(path) : path;
}

function printForPeople(skills: number, problems: Problem[], fixed: Problem[]): void {
  const count = (number: number, noun: string): string =>
    `${number} ${noun}${number === 1 ? '' : 's'}`;
  const tally = (['error', 'warning', 'hint'] as const).map((kind) =>
    count(problems.filter(({ severity }) => severity === kind).length, kind),
  );
  const fixable = problems
    .filter(({ severity }) => severity !== 'hint')
    .filter(isMechanical).length;
  printLines([
    ...fixed.flatMap(({ path, message }) => [
      `${styleText('green', 'fixed')} ${oneLine(path)}\n  ${oneLine(say(message))}`,
      '',
    ]),
    ...problems.flatMap((problem) => [problemLine(problem), '']),
    `${count(skills, 'skill')}: ${tally.join(', ')}.`,
    ...(fixed.length > 0
      ? [
          `Fixed ${count(fixed.length, 'problem')}. The files as they were are in each skill's history in the app.`,
        ]
      : []),
    ...(fixable > 0 && fixed.length === 0 ? [`--fix can mend ${fixable} of them.`] : []),
  ]);
}

export function define(command: Command): void {
  addStackOptions(
    command.argument('[dir...]', 'skills or folders of skills, in place of the saved stack'),
  )
    .option('--strict', 'fail on warnings too')
    .option('--fix', 'make every mechanical fix, keeping the old files in the history')
    .option('--encoding <name>', 'with --fix: convert files that are not UTF-8 from this encoding')
    .option('--json', 'print JSON')
    .action((folders: string[], options: ValidateOptions) =>
      withCore(async (core) => {
        if (options.encoding !== undefined && !options.fix) throw userError('usage.encoding-alone');
        if (folders.length > 0 && options.stack !== undefined)
          throw userError('usage.folders-and-stack');
        const sources = [...(options.source ?? []), ...folders.map(folderOf)];
        const stack = await chooseStack(
          core,
          sources.length > 0 ? { ...options, source: sources } : options,
        );

        if (options.fix) cancelOnSignals(core);
        const { fixed, problems: unfixed } = options.fix
          ? await fixStack(core, stack, options.encoding)
          : { fixed: [], problems: [] };
        const report = await validateStack(core, stack, (done, total) =>
          showProgress(done < total ? `Checking ${done} of ${total}` : ''),
        );
        const problems = [...report.problems, ...unfixed];
        if (options.json)
          printJson({
            problems: problems.map(problemJson),
            ...(options.fix && { fixed: fixed.map(problemJson) }),
          });
        else printForPeople(report.skills, problems, fixed);
        const fails = ({ severity }: Problem): boolean =>
          severity === 'error' || (severity === 'warning' && options.strict === true);
        if (problems.some(fails)) process.exitCode = EXIT.failed;
      }),
    );
}
