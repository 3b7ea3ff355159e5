import { statSync } from 'node:fs';
import { styleText } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import {
  countInnerSkills,
  problemsOf,
  type Library,
  type StackView,
} from '../../electron/core/library/index.ts';
import { count } from '../../shared/count.ts';
import type { Problem } from '../../shared/skill/problem.ts';
import { overriddenCopies } from '../../shared/stack/precedence.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { listsAsJson, printLines, printTable, problemJson, problemLine } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withFoundation } from '../with-foundation.ts';

interface ListedSkill {
  name: string;
  description: string;
  path: string;
  layer: string;
  allowedTools: string[];
  metadata: Record<string, string>;
  manualOnly: boolean;
  overrides: { path: string; layer: string }[];
}

function* winnersOf({ resolutions, hiddenBy }: StackView): Generator<ListedSkill> {
  for (const resolution of resolutions) {
    const { winner, name } = resolution;
    if (!winner || hiddenBy(name)) continue;
    const { description, allowedTools, metadata, manualOnly } = winner.fields;
    const overrides = overriddenCopies(resolution).map(({ path, layer }) => ({ path, layer }));
    const { path, layer } = winner;
    yield { name, description, path, layer, allowedTools, metadata, manualOnly, overrides };
  }
}

async function printAsJson(library: Library, stack: Stack): Promise<void> {
  // Another build may answer differently.
  const build = `${import.meta.filename} ${statSync(import.meta.filename).ctimeMs}`;
  const parts = await library.keptAnswer(stack, `list ${build}`, (view) =>
    listsAsJson({ skills: winnersOf(view), problems: problemsOf(view).map(problemJson) }),
  );
  for (const part of parts) process.stdout.write(part);
}

function printForPeople(skills: ListedSkill[], problems: Problem[], inner: number[]): void {
  printTable(
    skills.map(({ name, layer, overrides, description }) => {
      const beaten = overrides.map((copy) => copy.layer).join(', ');
      return [name, beaten ? `${layer} (overrides ${beaten})` : layer, description];
    }),
  );
  const shown = problems.filter(({ severity }) => severity !== 'hint');
  printLines(shown.flatMap((problem) => ['', problemLine(problem)]));
  printLines([
    '',
    styleText('dim', `${count(skills.length, 'skill')}, ${count(shown.length, 'problem')}`),
  ]);
  const unlisted = inner.reduce((sum, number) => sum + number, 0);
  if (unlisted > 0)
    printLines([
      `${count(unlisted, 'more skill')} inside other skills: add --nested to list them.`,
    ]);
}

/**
 * Nearly all that a scan makes lives to the end, so a larger young generation saves no work and
 * costs a quarter of the memory. Later versions of V8 may not know the flag.
 */
function keepYoungGenerationSmall(): void {
  if (Number.parseInt(process.versions.v8, 10) <= 13)
    setFlagsFromString('--semi-space-growth-factor=1');
}

export function define(command: Command): void {
  keepYoungGenerationSmall();
  addStackOptions(command)
    .option('--json', 'print JSON')
    .action((options: StackOptions & { json?: boolean }) =>
      withFoundation(async (foundation) => {
        const { library } = foundation;
        const stack = await chooseStack(foundation, options);
        if (options.json) return printAsJson(library, stack);
        const view = await library.view(stack);
        // The stack's view leaves out delivered copies, which would then pass for inner skills.
        const layers = await Promise.all(view.layers.map(({ layer }) => library.layerView(layer)));
        const delivered = await library.delivered(stack);
        printForPeople(
          [...winnersOf(view)],
          problemsOf(view),
          await Promise.all(layers.map((layer) => countInnerSkills(layer, delivered))),
        );
      }),
    );
}
