import { formatModel, KEYWORD } from '../models/model-choice.ts';
import { judgedSentences } from './cases.ts';
import { checkKind, isAboutLoading } from './checks.ts';
import type { Cell, RunPlan, PlannedCase, Setup, TrialKey } from './run-record.ts';

export const KEYWORD_NAME = formatModel(KEYWORD);

export interface ResultColumn {
  model: number;
  setup: number;
  modelName: string;
  setupName: string;
  role: Setup['role'];
}

export function columnsOf(plan: RunPlan): ResultColumn[] {
  return plan.models.flatMap((modelName, model) =>
    plan.setups.map(({ name, role }, setup) => ({
      model,
      setup,
      modelName,
      setupName: name,
      role,
    })),
  );
}

/** Cases are dealt out in turn, so that shards are of one size and a case's trials stay together. */
export function casesInShard({ cases, shard }: RunPlan): [index: number, planned: PlannedCase][] {
  return [...cases.entries()].filter(
    ([index]) => !shard || index % shard.count === shard.index - 1,
  );
}

/** Why a cell is left out, where running it could only give a false score. It follows "Skipped where". */
export function skipReason(
  plan: RunPlan,
  planned: PlannedCase,
  { modelName, role }: ResultColumn,
): string | null {
  if (planned.kind === 'trigger')
    return role === 'without' ? 'the skill is absent, and so cannot trigger' : null;
  const isJudged = judgedSentences(planned).length > 0;
  if (!isJudged && planned.checks.length === 0) return 'there is nothing to check';
  if (modelName === KEYWORD_NAME && (isJudged || !planned.checks.every(isAboutLoading))) {
    return 'an answer is needed, as keyword matching writes none';
  }
  if (!plan.allowScripts && planned.checks.some(({ type }) => type === 'script_run')) {
    return 'a script must run, as scripts were not allowed';
  }
  if (
    role === 'without' &&
    !isJudged &&
    planned.checks.every((check) => checkKind(check) === 'process')
  ) {
    return 'the skill is absent, and only its use is checked';
  }
  return null;
}

export function cellsToRun(plan: RunPlan): Cell[] {
  const columns = columnsOf(plan);
  return casesInShard(plan).flatMap(([index, planned]) =>
    columns
      .filter((column) => !skipReason(plan, planned, column))
      .map(({ model, setup }) => ({ case: index, model, setup })),
  );
}

/** Repeat by repeat, so that a run that stops early has covered its cases and columns evenly. */
export function trialsToRun(plan: RunPlan): TrialKey[] {
  const cells = cellsToRun(plan);
  return Array.from({ length: plan.repeats }, (_, repeat) =>
    cells.map((cell) => ({ ...cell, repeat })),
  ).flat();
}
