import { userError } from '../../../shared/errors.ts';
import type { TriggerCase } from '../../../shared/evals/cases.ts';
import {
  checkRequestSchema,
  type CheckRequestInput,
} from '../../../shared/evals/change-check/request.ts';
import {
  caseText,
  type Cell,
  type RunRecord,
  type TrialKey,
} from '../../../shared/evals/run-record.ts';
import { runRequestSchema, type RunRequestInput } from '../../../shared/evals/run-request.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { ENGLISH, type Wording } from '../../../shared/messages/say.ts';
import { createNameOrder } from '../library/index.ts';
import type { Playground } from '../playground/index.ts';
import { changeCases, registerCaseUndo, type CaseChange } from './cases/case-editing.ts';
import { skillCases, skillsWithCases, type SkillCases } from './cases/case-lists.ts';
import { draftCases, type DraftRequest } from './cases/draft-cases.ts';
import { planCheck } from './change-check/plan-check.ts';
import type { EvalsDependencies } from './dependencies.ts';
import { writeSkillCreatorLayout } from './reports/skill-creator-layout.ts';
import { acceptDescription, improvedSkill } from './runs/accept-description.ts';
import { createBlindReviews, type BlindReviews } from './runs/blind-reviews.ts';
import { stackOf } from './runs/conditions.ts';
import { estimateRun, type Estimate } from './runs/estimate.ts';
import { createLiveRuns, type LiveRuns, type Progress } from './runs/live-runs.ts';
import { currentHash, outdatedBy } from './runs/outdated.ts';
import { planRun, type PlannedRun } from './runs/plan-run.ts';
import { pastRuns, type PastRun } from './runs/run-history.ts';
import { createRunStore, type RunStatus } from './runs/run-store.ts';
import { cellTrials, type TrialView } from './runs/run-views.ts';
import { unpackEvents } from './trials/transcript.ts';

export interface Evals extends Omit<LiveRuns, 'start'> {
  /** Cases are those of the active stack. */
  skills(filter: string, limit?: number, locale?: string): ReturnType<typeof skillsWithCases>;
  cases(skill: string): Promise<SkillCases>;
  /**
   * With `turn`, it changes the copy that this turn of a chat loaded under that name. New tasks get
   * the files that were attached to the turn `filesOf`.
   */
  changeCases(
    change: CaseChange & { turn?: number | undefined; filesOf?: number | undefined },
  ): ReturnType<typeof changeCases>;
  draftCases(request: DraftRequest, signal?: AbortSignal): Promise<TriggerCase[]>;
  estimate(request: RunRequestInput): Promise<Estimate>;
  start(request: RunRequestInput, signal?: AbortSignal): Promise<string>;
  estimateCheck(request: CheckRequestInput): Promise<Estimate>;
  /** Starts a run that tells whether a change breaks any case. */
  startCheck(request: CheckRequestInput, signal?: AbortSignal): Promise<string>;
  status(id: string): RunStatus & Progress;
  record(id: string): RunRecord;
  trials(id: string, cell: Cell): TrialView[];
  /** A system prompt or an output file, by the hash that a run gives for it. */
  content(hash: string): Buffer;
  /** `skillHash` is the skill as it is now in the active stack. */
  history(skill?: string): Promise<{ runs: PastRun[]; skillHash: string | null }>;
  reviews: BlindReviews;
  outdated(id: string): Promise<Message[]>;
  remove(id: string): Promise<{ undo: string }>;
  restore(id: string): void;
  /** For good, unless it is running. */
  erase(id: string): Promise<boolean>;
  /** Returns the new chat's id. */
  openAsChat(id: string, key: TrialKey, wording?: Wording): string;
  /** The setup of an improvement whose description the skill has now, or -1. */
  descriptionInUse(id: string): Promise<number>;
  acceptDescription(id: string, setup: number): Promise<string>;
  /** Returns the folders that it made. */
  writeLayout(id: string, folder: string): Promise<string[]>;
}

export function createEvals(dependencies: EvalsDependencies & { playground: Playground }): Evals {
  const { library, database, stacks, operations, playground } = dependencies;
  const store = createRunStore(dependencies);
  const liveRuns = createLiveRuns(dependencies, store);
  const inNameOrder = createNameOrder();
  registerCaseUndo(dependencies);

  /** While the user reads an estimate, the run's libraries are loaded. */
  function estimate(planned: PlannedRun): Estimate {
    void dependencies.models.loadAhead(planned.conditions.models);
    return estimateRun(planned);
  }

  return {
    ...liveRuns,
    async skills(filter, limit, locale) {
      const view = await library.view();
      return skillsWithCases(view, filter, limit, inNameOrder(view.resolutions, locale));
    },
    cases: async (skill) => skillCases(await library.view(), skill),
    changeCases: async ({ turn, filesOf, ...change }) =>
      changeCases(
        dependencies,
        change,
        turn === undefined ? undefined : await playground.inspector.loadedCopy(turn, change.skill),
        filesOf === undefined ? [] : playground.inspector.attachedFiles(filesOf),
      ),
    draftCases: (request, signal) => draftCases(dependencies, request, signal),
    estimate: async (request) =>
      estimate(await planRun(dependencies, runRequestSchema.parse(request))),
    async start(input, signal) {
      const request = runRequestSchema.parse(input);
      return liveRuns.start(await planRun(dependencies, request), request, signal);
    },
    estimateCheck: async (request) =>
      estimate(await planCheck(dependencies, checkRequestSchema.parse(request))),
    async startCheck(input, signal) {
      const request = checkRequestSchema.parse(input);
      return liveRuns.start(await planCheck(dependencies, request), request, signal);
    },
    status: (id) => ({ ...store.status(id), ...liveRuns.progress(id) }),
    record: (id) => store.record(id),
    trials: (id, cell) => cellTrials(store, id, cell),
    content: (hash) => store.content.bytes(hash),
    outdated: (id) => outdatedBy(dependencies, store.get(id)),
    descriptionInUse: async (id) => (await improvedSkill(dependencies, store.get(id))).setup,
    acceptDescription: (id, setup) => acceptDescription(dependencies, store.get(id), setup),
    writeLayout: (id, folder) => writeSkillCreatorLayout(store, id, folder, operations.gate),
    history: async (skill) => ({
      runs: pastRuns(database(), store, skill),
      skillHash:
        skill === undefined ? null : await currentHash(dependencies, stacks.active(), skill),
    }),
    async remove(id) {
      await liveRuns.cancel(id);
      return store.remove(id);
    },
    restore: (id) => store.restore(id),
    erase: (id) => store.erase(id),
    reviews: createBlindReviews(database, store, () => dependencies.topics.announce('evals')),
    openAsChat(id, key, { say } = ENGLISH) {
      const { plan, conditions } = store.get(id);
      const [trial, planned] = [store.trial(id, key), plan.cases[key.case]];
      if (!trial || !planned) throw userError('trial-not-found');
      const events = unpackEvents(trial.transcript, store.content);
      return playground.openEvents({
        title: say(message('trial-chat', { message: caseText(planned).slice(0, 80) })),
        events,
        stack: stackOf(conditions, key.setup),
      });
    },
  };
}
