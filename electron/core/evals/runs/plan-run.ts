import { count } from '../../../../shared/count.ts';
import { SkillstackError } from '../../../../shared/errors.ts';
import { cellsToRun } from '../../../../shared/evals/grid.ts';
import { chooseHeldOut } from '../../../../shared/evals/improvement.ts';
import { TEST_LIMITS } from '../../../../shared/evals/limits.ts';
import type { PlannedCase, RunPlan, Setup } from '../../../../shared/evals/run-record.ts';
import type { Baseline, RunRequest } from '../../../../shared/evals/run-request.ts';
import { formatModel } from '../../../../shared/models/model-choice.ts';
import type { StackView } from '../../library/index.ts';
import { hashOf } from '../../storage/index.ts';
import { gatherCases, type GatheredCases } from '../cases/gather-cases.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import { createContentBatch, type ContentBatch } from '../pins/content.ts';
import { pinInputs } from '../pins/pin-inputs.ts';
import { overriddenCopy, pinBaseline, pinStack, type SetupContents } from '../pins/pin-setups.ts';
import type { Conditions } from './conditions.ts';
import { planNotes } from './plan-notes.ts';

export interface PlannedRun {
  title: string;
  plan: RunPlan;
  conditions: Conditions;
  /** Copies the skills, and gives the plan with their hashes. An estimate does without. */
  pin(): Promise<{ plan: RunPlan; batch: ContentBatch }>;
}

/** With fewer, one side of the split would have no case of that kind. */
const LEAST_OF_EACH_KIND = 2;

function baselineName(baseline: Baseline, view: StackView, skills: readonly string[]): string {
  if (baseline.kind === 'other-stack') return baseline.stack.name;
  if (baseline.kind === 'without') return 'Without the skill';
  if (baseline.kind === 'earlier') return 'Earlier version';
  const layers = new Set(skills.map((skill) => overriddenCopy(view, skill).layer));
  return layers.size === 1 ? `Overridden copy (${[...layers].join()})` : 'Overridden copies';
}

function planImprovement(
  { improve, skills: [skill] }: RunRequest,
  cases: readonly PlannedCase[],
): RunPlan['improvement'] {
  if (!improve || skill === undefined) return null;
  const own = cases.filter((one) => one.kind === 'trigger').filter((one) => one.skill === skill);
  const hasEnough = (wanted: boolean): boolean =>
    new Set(own.filter((one) => one.shouldTrigger === wanted).map(({ query }) => query)).size >=
    LEAST_OF_EACH_KIND;
  if (!hasEnough(true) || !hasEnough(false)) {
    throw new SkillstackError(
      'too-few-cases',
      `Improving a description takes at least ${LEAST_OF_EACH_KIND} messages that should load the skill and ${LEAST_OF_EACH_KIND} that should not.`,
      {
        nextStep: 'Add cases first. About ten of each works well.',
      },
    );
  }
  return {
    skill,
    rewriter: formatModel(improve.rewriter),
    rounds: improve.rounds,
    heldOut: chooseHeldOut(own, hashOf),
  };
}

function checkShape({ improve, baseline, skills, models, stacks, shard }: RunRequest): void {
  if (baseline?.kind === 'earlier' && skills.length !== 1)
    throw new SkillstackError('usage', 'An earlier version belongs to one skill. Name it.');
  if (
    improve &&
    (baseline || shard || [skills, models, stacks].some(({ length }) => length !== 1))
  ) {
    throw new SkillstackError(
      'usage',
      'A description is improved for one skill, with one model and one stack.',
    );
  }
}

function checkSize(plan: RunPlan, { cases }: GatheredCases): void {
  if (cases.length === 0) {
    throw new SkillstackError('no-cases', 'There are no cases to run.', {
      nextStep: "Add some on the Tests screen, or to the skill's evals/triggers.json.",
    });
  }
  const cells = cellsToRun({ ...plan, shard: null });
  if (!cells.some(({ setup }) => plan.setups[setup]?.role === 'stack')) {
    throw new SkillstackError(
      'no-cases',
      `None of the cases can run. ${plan.notes.filter((note) => note.includes(' skipped where ')).join(' ')}`,
    );
  }
  if (plan.setups[0]?.role === 'without' && !cells.some(({ setup }) => setup === 0)) {
    throw new SkillstackError('no-cases', 'None of these cases can run without the skill.', {
      nextStep: 'That comparison takes a model, and a task case that checks the reply or a file.',
    });
  }
  const trials = cellsToRun(plan).length * plan.repeats;
  if (trials > TEST_LIMITS.trials) {
    throw new SkillstackError(
      'too-many-trials',
      `That makes ${count(trials, 'trial')}, over the limit of ${count(TEST_LIMITS.trials, 'trial')} for one run.`,
      {
        nextStep: 'Use fewer repeats, models or stacks.',
      },
    );
  }
}

export async function planRun(
  dependencies: EvalsDependencies,
  request: RunRequest,
): Promise<PlannedRun> {
  const { library, turns } = dependencies;
  const { baseline } = request;
  checkShape(request);
  const stacks: Conditions['stacks'] =
    baseline?.kind === 'other-stack' ? [...request.stacks, baseline.stack] : request.stacks;
  const views = await Promise.all(request.stacks.map((stack) => library.view(stack)));
  const firstView = await library.view(stacks[0]);
  const gathered = await gatherCases(views, request);
  const skills = [...new Set(gathered.cases.map(({ skill }) => skill))];
  const models = [...new Map(request.models.map((model) => [formatModel(model), model])).values()];
  const judge = request.judge ?? models.find((model) => model.provider !== 'keyword') ?? null;
  const settings = turns.options.get();
  const options = { ...settings, format: request.format ?? settings.format, askBeforeLoad: false };
  const prompts = await Promise.all(
    stacks.map((stack) => turns.prompt({ loader: library.loader(() => stack), stack, options })),
  );

  const improvement = planImprovement(request, gathered.cases);
  const current = improvement && {
    name: 'Current description',
    description: firstView.find(improvement.skill)?.winner?.fields.description,
  };
  const unpinned: SetupContents = { skills: [], listingHash: '', promptHash: '' };
  const setups: Setup[] = request.stacks.map(({ name }) => ({
    name,
    role: 'stack',
    ...unpinned,
    ...current,
  }));
  const stackOfSetup = request.stacks.map((_, index) => index);
  if (baseline) {
    setups.unshift({
      name: baselineName(baseline, firstView, skills),
      role: baseline.kind,
      ...unpinned,
    });
    stackOfSetup.unshift(baseline.kind === 'other-stack' ? stacks.length - 1 : 0);
  }
  const plan: RunPlan = {
    cases: gathered.cases,
    models: models.map(formatModel),
    setups,
    repeats: request.repeats,
    judge: judge && formatModel(judge),
    allowScripts: request.allowScripts,
    shard: request.shard ?? null,
    improvement,
    notes: [],
  };
  plan.notes = [...gathered.notes, ...planNotes(plan, views, options)];
  checkSize(plan, gathered);

  async function pin(): Promise<{ plan: RunPlan; batch: ContentBatch }> {
    const pinning = { dependencies, skills, batch: createContentBatch() };
    await pinInputs(gathered, pinning.batch);
    const standIns = baseline ? await pinBaseline(pinning, firstView, baseline) : [];
    const contents: SetupContents[] = [];
    for (const [index, stack] of stacks.entries())
      contents.push(await pinStack(pinning, stack, index, options));
    const pinned = setups.map((setup, index) => ({
      ...setup,
      ...contents[stackOfSetup[index] ?? 0],
      ...(setup.role !== 'stack' && setup.role !== 'other-stack' && { skills: standIns }),
    }));
    return { plan: { ...plan, setups: pinned }, batch: pinning.batch };
  }

  return {
    title: improvement
      ? `Improving ${improvement.skill}`
      : skills.length <= 2
        ? skills.join(' and ')
        : count(skills.length, 'skill'),
    plan,
    pin,
    conditions: {
      models,
      judge,
      rewriter: request.improve?.rewriter ?? null,
      options,
      stacks,
      stackOfSetup,
      concurrency: request.concurrency,
      usesOwnCases: !request.triggers,
      promptTokens: prompts.map(({ requestTokens }) => requestTokens),
    },
  };
}
