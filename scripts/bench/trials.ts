import { setTimeout } from 'node:timers/promises';
import type { Bench, Row } from './benchmark.ts';
import { skillName } from './generate-library.ts';
import { startMockProcess, type MockProcess } from './mock-process.ts';
import { libraryEnvironment, withApp, type RunningApp } from './running-app.ts';

export type RunRequest = Parameters<RunningApp['api']['evals']['estimate']>[0];

const CASES = 100;
const REPEATS = 4;
const CONCURRENCY = 8;
const DELAY_MS = 200;
const SKILLS = 20;
const IDEAL_MS = (CASES * REPEATS * DELAY_MS) / CONCURRENCY;

/** The app always shows an estimate first, and it takes a user at least this long to press Start. */
export async function readEstimate(api: RunningApp['api'], request: RunRequest): Promise<void> {
  await api.evals.estimate(request);
  await setTimeout(500);
}

/** From asking for the run to its last result being stored. */
async function timeRun({ api }: RunningApp, { model }: MockProcess): Promise<number> {
  const triggers = Array.from({ length: CASES }, (_, index) => ({
    query: `message ${index}`,
    shouldTrigger: true,
    modelWritten: false,
  }));
  const request: RunRequest = {
    skills: [skillName(0)],
    triggers,
    stacks: [(await api.stacks.list()).active],
    models: [model],
    repeats: REPEATS,
    concurrency: CONCURRENCY,
  };
  await readEstimate(api, request);
  const began = performance.now();
  const id = await api.evals.start(request);
  await setTimeout(IDEAL_MS);
  while ((await api.evals.status({ id })).state === 'running') await setTimeout(25);
  const elapsed = performance.now() - began;
  const report = await api.evals.report({ id, format: 'json' });
  if (report.split(`"triggered":${REPEATS}`).length - 1 !== CASES)
    throw new Error('Some trials did not load the skill.');
  return elapsed;
}

export async function benchTrials(bench: Bench): Promise<Row[]> {
  const mock = await startMockProcess(skillName(0), DELAY_MS);
  const elapsed = await withApp(bench, await libraryEnvironment(bench, SKILLS), (app) =>
    timeRun(app, mock),
  ).finally(() => mock.close());
  return [
    {
      what: `${CASES * REPEATS} trials on ${SKILLS} skills, ${CONCURRENCY} at once, against a ${DELAY_MS} ms mock`,
      value: elapsed,
      unit: 'ms',
    },
    {
      what: 'The same, as a share of the ideal rate',
      value: (100 * IDEAL_MS) / elapsed,
      unit: '%',
      goal: { atLeast: 90 },
    },
  ];
}
