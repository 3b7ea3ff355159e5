import { join } from 'node:path';
import { writeFiles } from '../../testing/folders.ts';
import { medianRow, type Bench, type Row } from './benchmark.ts';
import { generatedSkill, skillName } from './generate-library.ts';
import {
  apiDelays,
  apiDelayRows,
  environmentWith,
  untilSettled,
  withApp,
  type RunningApp,
} from './running-app.ts';

/** The worst case for finding likeness: one description and one text, with a line of their own each. */
function oneTemplate(bench: Bench): string[] {
  const text = generatedSkill(1);
  const names = Array.from({ length: bench.size }, (_, index) => skillName(index));
  const files = names.map((name) => [
    `${name}/SKILL.md`,
    `${text.replace(skillName(1), name)}\nFile it under ${name}.\n`,
  ]);
  return [writeFiles(bench.newFolder(), Object.fromEntries(files))];
}

async function timed(job: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job;
  return performance.now() - start;
}

/** From the end of a save, which is undone afterwards, to the new count. */
async function afterSave({ api }: RunningApp, path: string): Promise<number> {
  const file = { path, file: 'SKILL.md' };
  const before = await api.editor.read(file);
  if (before.kind !== 'text') throw new Error(`${path} could not be read.`);
  const text = `${before.text}See references/missing.md.\n`;
  const { total } = await api.attention.count();
  const saved = await api.editor.save({ ...file, text, baseHash: before.hash });
  const counted = api.attention.count();
  const elapsed = await timed(counted);
  if ((await counted).total !== total + 1) throw new Error('The missing file was not counted.');
  await api.editor.save({ ...file, text: before.text, baseHash: saved.hash });
  return elapsed;
}

async function measure(bench: Bench, what: string, layers: string[]): Promise<Row[]> {
  const env = await environmentWith(bench, layers);
  const path = join(layers[0] ?? '', skillName(1), 'SKILL.md');
  const first = await withApp(bench, env, async (app): Promise<Row[]> => {
    await untilSettled(app);
    const counting = timed(app.api.attention.count());
    const delays = await apiDelays(app, counting);
    const saves: number[] = [];
    for (let run = 0; run < bench.runs; run++) saves.push(await afterSave(app, path));
    return [
      { what: `${what}: the first count`, value: await counting, unit: 'ms' },
      ...apiDelayRows(`${what}: API answer meanwhile`, delays),
      medianRow(`${what}: the count after one save`, saves, 'ms', { atMost: 300 }),
    ];
  });
  const warm = await withApp(bench, env, async (app) => {
    await untilSettled(app);
    return timed(app.api.attention.count());
  });
  return [...first, { what: `${what}: the count after a restart`, value: warm, unit: 'ms' }];
}

export async function benchAttention(bench: Bench): Promise<Row[]> {
  return [
    ...(await measure(bench, 'Needs attention', (await bench.library(bench.size)).layers)),
    ...(await measure(bench, 'With one template', oneTemplate(bench))),
  ];
}
