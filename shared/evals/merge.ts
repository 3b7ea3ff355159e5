import { SkillstackError } from '../errors.ts';
import { trialsToRun } from './grid.ts';
import { trialId, type RunPlan, type RunRecord } from './run-record.ts';

export interface Shard {
  file: string;
  record: RunRecord;
}

function refuse(message: string): never {
  throw new SkillstackError('shards-differ', message, {
    nextStep: 'Give the result of every shard of one run, each once.',
  });
}

/** The prompt names the platform, which may differ between the machines of one run. */
function essentials(plan: RunPlan): Record<string, unknown> {
  return {
    'number of shards': plan.shard?.count,
    cases: plan.cases,
    models: [plan.models, plan.judge],
    skills: plan.setups.map(({ role, skills, listingHash }) => [
      role,
      skills.map(({ name, hash }) => [name, hash]),
      listingHash,
    ]),
    options: [plan.repeats, plan.allowScripts],
  };
}

/** Joins the shards of one run. A missing shard is refused: it would hide its failures. */
export function mergeShards(shards: readonly Shard[]): RunRecord {
  const [first] = shards;
  if (!first) refuse('There is nothing to merge.');
  const expected = essentials(first.record.plan);
  const files = new Map<number, string>();
  for (const { file, record } of shards) {
    for (const [part, value] of Object.entries(essentials(record.plan))) {
      if (JSON.stringify(value) !== JSON.stringify(expected[part]))
        refuse(`${file} and ${first.file} differ in their ${part}.`);
    }
    const index = record.plan.shard?.index ?? 1;
    if (files.has(index)) refuse(`${file} and ${files.get(index)} are both shard ${index}.`);
    files.set(index, file);
    const planned = new Set(trialsToRun(record.plan).map(trialId));
    if (!record.trials.every((trial) => planned.delete(trialId(trial))))
      refuse(`${file} holds a trial that is not one of its own.`);
  }
  const count = first.record.plan.shard?.count ?? 1;
  for (let index = 1; index <= count; index++) {
    if (!files.has(index)) refuse(`Shard ${index}/${count} is missing.`);
  }
  return {
    ...first.record,
    plan: { ...first.record.plan, shard: null },
    trials: shards.flatMap(({ record }) => record.trials),
  };
}
