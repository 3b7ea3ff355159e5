import type { CheckRequest } from '../../../../shared/evals/change-check/request.ts';
import { CHECK_RULE } from '../../../../shared/evals/change-check/rule.ts';
import { TEST_LIMITS } from '../../../../shared/evals/limits.ts';
import type { RunPlan, Setup } from '../../../../shared/evals/run-record.ts';
import { nameSome } from '../../../../shared/evals/name-some.ts';
import { isMessage, message, type Message } from '../../../../shared/messages/message.ts';
import { SkillNotFoundError } from '../../loaders/index.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import { createContentBatch } from '../pins/content.ts';
import { pinInputs } from '../pins/pin-inputs.ts';
import { pinStack } from '../pins/pin-setups.ts';
import { chooseRunners } from '../runs/choose-runners.ts';
import type { Conditions } from '../runs/conditions.ts';
import { estimateRun } from '../runs/estimate.ts';
import { planNotes } from '../runs/plan-notes.ts';
import type { PlannedRun } from '../runs/plan-run.ts';
import { affectedCases } from './affected-cases.ts';
import { changesListing, findChanges, type SkillChange } from './find-changes.ts';
import { openSide, type OpenSide } from './open-side.ts';

const UNPINNED = { skills: [], listingHash: '', promptHash: '' };

function kindOf(
  change: SkillChange,
): 'added' | 'gone' | 'renamed' | 'listed' | 'offered' | 'content' {
  const { before, after } = change;
  if (!before || !after) return before ? 'gone' : 'added';
  if (before.name !== after.name) return 'renamed';
  if (!changesListing(change)) return 'content';
  return before.description === after.description ? 'offered' : 'listed';
}

function describeChanges(changes: readonly SkillChange[]): Message[] {
  return [...Map.groupBy(changes, kindOf)].map(([kind, some]) =>
    message(`check-change.${kind}`, {
      names: nameSome(some.map(({ name }) => name)),
      count: some.length,
    }),
  );
}

function whyNoChange({ view, editedPath }: OpenSide): Message[] {
  return view.resolutions.flatMap(({ name, winner, copies }) =>
    copies.some(({ path, fields }) => path === editedPath && fields) &&
    (winner?.path !== editedPath || view.hiddenBy(name))
      ? message('check-note.not-in-use', { name })
      : [],
  );
}

/** A run of the cases that a change can affect, with the skills before it as the baseline. */
export async function planCheck(
  dependencies: EvalsDependencies,
  request: CheckRequest,
): Promise<PlannedRun> {
  const [before, after] = [
    await openSide(dependencies, request.before),
    await openSide(dependencies, request.after),
  ];
  const unknown = request.skills.find((name) => !after.view.find(name) && !before.view.find(name));
  if (unknown !== undefined) throw new SkillNotFoundError(unknown);
  const changes = await findChanges(before, after);
  const affected = await affectedCases({ before, after }, changes, request);
  const cases = affected.cases.slice(0, TEST_LIMITS.cases);
  const overLimit = [...new Set(affected.cases.slice(TEST_LIMITS.cases).map(({ skill }) => skill))];
  const stacks: Conditions['stacks'] = [request.after.stack, request.before.stack];
  const runners = await chooseRunners(dependencies, request, stacks);
  const conditions = { ...runners.conditions, stacks, stackOfSetup: [1, 0], usesOwnCases: true };

  const setups: Setup[] = [
    { name: message('setup.before'), role: 'other-stack', ...UNPINNED },
    { name: message('setup.after'), role: 'stack', ...UNPINNED },
  ];
  const whole: RunPlan = {
    ...runners.plan,
    cases: affected.all,
    setups,
    improvement: null,
    notes: affected.notes,
  };
  const kept = changes.flatMap(({ name, before: old, after: now }) =>
    old && now ? { name, old: old.name } : [],
  );
  const changed = new Set(changes.map(({ name }) => name));
  const tested = new Set(affected.all.map(({ skill }) => skill));
  const plan: RunPlan = {
    ...whole,
    cases,
    repeats: 1,
    check: {
      changes: describeChanges(changes),
      edited: kept.map(({ name }) => name),
      renamed: kept.flatMap(({ name, old }) => (name === old ? [] : { from: old, to: name })),
      added: changes.flatMap(({ name, before: old }) => (old ? [] : name)),
      untested: affected.untested,
      draftable: affected.untested.filter(
        (name) => after.saved.find(name)?.winner && !tested.has(name),
      ),
      isNarrowed: affected.isNarrowed,
      closeCases: Math.max(
        CHECK_RULE.closeCases,
        cases.filter(({ skill }) => changed.has(skill)).length,
      ),
      reuses: request.reuse,
      wholeRequests: estimateRun({ plan: { ...whole, shard: null }, conditions }).requests,
    },
    leftOut: [
      ...affected.faults.map(({ leftOut }) => leftOut),
      ...affected.brokenUntested.map((skill) => message('check-gap.broken', { skill })),
      overLimit.length > 0 &&
        message('check-gap.limit', { limit: TEST_LIMITS.cases, names: nameSome(overLimit) }),
    ].filter(isMessage),
  };
  if (cases.length > 0)
    plan.notes = [
      ...(request.after.edit?.kind === 'draft' ? [message('check-note.unsaved')] : []),
      ...affected.notes,
      ...runners.notes,
      ...planNotes(plan, [], conditions.options),
    ];
  if (changes.length === 0) plan.notes = whyNoChange(after);
  plan.notes = [...request.notes, ...plan.notes];

  return {
    title:
      changes.length > 0
        ? message('run-title.check', { names: nameSome([...changed]) })
        : message('run-title.no-change'),
    plan,
    conditions,
    async pin() {
      const batch = createContentBatch();
      await pinInputs({ ...affected, cases }, batch);
      const skills = [
        ...cases.map(({ skill }) => skill),
        ...changed,
        ...kept.map(({ old }) => old),
      ];
      const pinned: Setup[] = [];
      for (const [index, setup] of setups.entries()) {
        const { loader, view } = setup.role === 'stack' ? after : before;
        const source = { stack: view.stack, loader, index: conditions.stackOfSetup[index] ?? 0 };
        pinned.push({
          ...setup,
          ...(await pinStack({ dependencies, batch, skills }, source, { plan, conditions })),
        });
      }
      return { plan: { ...plan, setups: pinned }, batch };
    },
  };
}
