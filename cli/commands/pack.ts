import { Option, type Command } from 'commander';
import type { Foundation } from '../../electron/core/foundation.ts';
import { createPack, type PackReport, type PackRequest } from '../../electron/core/pack/index.ts';
import { userError } from '../../shared/errors.ts';
import { say } from '../../shared/messages/say.ts';
import { isUploader, UPLOADERS, type PackTarget } from '../../shared/pack/targets.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { collect } from '../option-values.ts';
import { EXIT, oneLine, plain, printJson, printLines } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { cancelOnSignals, withFoundation } from '../with-foundation.ts';

interface Options extends StackOptions {
  out: string;
  for?: PackTarget;
  name?: string;
  owner?: string;
  rename?: string[];
  describe?: string[];
  dryRun?: boolean;
  includeSecrets?: boolean;
  json?: boolean;
}

const ANSWER_FLAGS = { name: '--rename', description: '--describe' } as const;

async function readAnswers(
  { library }: Foundation,
  stack: Stack,
  { rename = [], describe = [] }: Options,
): Promise<PackRequest['answers']> {
  const view = await library.view(stack);
  const read = (field: keyof typeof ANSWER_FLAGS) => (typed: string) => {
    const [, name = '', text] = /^([^=]+)=(.+)$/s.exec(typed) ?? [];
    const skill = view.find(name)?.name;
    if (!skill) throw userError('usage.pack-answer', { flag: ANSWER_FLAGS[field] });
    return { skill, [field]: text };
  };
  return [...rename.map(read('name')), ...describe.map(read('description'))];
}

function skillLines(skill: PackReport['skills'][number]): string[] {
  const { name, state, changes, warnings, problems, questions } = skill;
  if (state === 'unchanged' && warnings.length === 0) return [];
  const notes = [
    ...problems.map((problem) => `problem: ${say(problem)}`),
    ...questions
      .filter(({ answer }) => answer === undefined)
      .map(({ field }) => `Answer with ${ANSWER_FLAGS[field]} "${name}=…".`),
    ...warnings.map((warning) => `warning: ${say(warning)}`),
    ...(state === 'unchanged' ? [] : changes).map((change) => say(change)),
  ];
  return [`${state.padEnd(8)} ${oneLine(name)}`, ...notes.map((note) => `  ${oneLine(note)}`)];
}

function printForPeople(
  { out, plugin, skills, removed, steps }: PackReport,
  dryRun: boolean,
): void {
  const count = (wanted: string): number => skills.filter(({ state }) => state === wanted).length;
  const hasNews = count('new') + count('changed') + removed.length > 0;
  const next = steps.flatMap(({ text, command }, index) => [
    `${index + 1}. ${say(text)}`,
    ...(command?.split('\n') ?? []).map((line) => `     ${plain(line)}`),
  ]);
  printLines([
    ...skills.flatMap(skillLines),
    ...removed.map(
      (name) => `removed  ${oneLine(name)}${plugin ? '' : ': remove it in the tool too'}`,
    ),
    `${oneLine(out)}${plugin ? `, ${plugin.name} ${plugin.version}` : ''}: ${count('new')} new, ${count('changed')} changed, ${count('unchanged')} unchanged, ${removed.length} removed, ${count('held')} held back.`,
    ...(dryRun ? ['This was a dry run: nothing was written.'] : hasNews ? ['', ...next] : []),
  ]);
}

function run(target: PackTarget, options: Options): Promise<void> {
  return withFoundation(async (foundation) => {
    const { out, name, owner, dryRun = false } = options;
    const pack = createPack(foundation);
    cancelOnSignals(foundation);
    const stack = await chooseStack(foundation, options);
    const request: PackRequest = {
      target,
      out,
      stack,
      name,
      owner,
      only: isUploader(target) ? options.allow : undefined,
      answers: await readAnswers(foundation, stack, options),
      includesSecret: () => options.includeSecrets ?? false,
    };

    const report = await (dryRun ? pack.plan(request) : pack.apply(request));

    if (options.json) printJson({ ...report, dryRun });
    else printForPeople(report, dryRun);
    if (report.skills.some(({ state }) => state === 'held')) process.exitCode = EXIT.failed;
  });
}

function addForm(parent: Command, name: string, summary: string, out: [string, string]): Command {
  return addStackOptions(parent.command(name).description(summary))
    .requiredOption(...out)
    .option('--rename <skill=name>', 'a name for a skill that needs another; repeatable', collect)
    .option('--dry-run', 'show what would be packed and write nothing')
    .option('--include-secrets', 'include .env files and private keys')
    .option('--json', 'print JSON');
}

export function define(command: Command): void {
  addForm(command, 'uploads', 'one ZIP for each skill, for claude.ai or ChatGPT', [
    '--out <dir>',
    'the folder for the ZIP files',
  ])
    .addOption(
      new Option('--for <tool>', 'whose rules to follow').choices(UPLOADERS).default('claude'),
    )
    .option(
      '--describe <skill=text>',
      'a description for one that is too long; repeatable',
      collect,
    )
    .action((options: Options) => run(options.for ?? 'claude', options));

  const forms = [
    ['plugin', 'one ZIP that is a Claude Code plugin', ['--out <file>', 'the ZIP to write']],
    [
      'marketplace',
      'a folder that Claude Code and Codex install from',
      ['--out <dir>', 'the marketplace’s folder'],
    ],
  ] as const;
  for (const [target, summary, out] of forms) {
    addForm(command, target, summary, [...out])
      .option('--name <name>', "the plugin's name (default: as before, or the stack's)")
      .option('--owner <name>', 'the person or team that it is from')
      .action((options: Options) => run(target, options));
  }
}
