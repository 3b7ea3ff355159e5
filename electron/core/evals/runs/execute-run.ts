import { trialsToRun } from '../../../../shared/evals/grid.ts';
import { trialId, type TrialKey } from '../../../../shared/evals/run-record.ts';
import { createPacer } from '../../storage/index.ts';
import { runTrial, type TrialContext } from '../trials/run-trial.ts';
import { REWRITE_TOKENS, trialCost } from './estimate.ts';
import { nextRewrite } from './rewrite-description.ts';

function fitsCap({ run, store }: TrialContext, wanted: number): boolean {
  const { tokens, maxTokens } = store.status(run.id);
  return maxTokens === null || tokens + wanted <= maxTokens;
}

/** The estimate is rough, so what trials have really taken overrules it when that is more. */
function expectedTokens({ run, store }: TrialContext, key: TrialKey): number {
  const estimate = trialCost(run, key).tokens;
  const { tokens, doneTrials } = store.status(run.id);
  return estimate === 0 ? 0 : Math.max(estimate, Math.ceil(tokens / (doneTrials || 1)));
}

/** False when the cap left some of them out. A trial that has begun is always finished. */
async function runTrials(
  context: TrialContext,
  keys: readonly TrialKey[],
  onTrial: () => void,
): Promise<boolean> {
  const { run, store, signal } = context;
  const isCapped = store.status(run.id).maxTokens !== null;
  const pace = createPacer();
  let next = 0;
  let reserved = 0;
  let hasFailed = false;

  async function work(): Promise<void> {
    for (let key = keys[next]; key && !signal.aborted && !hasFailed; key = keys[next]) {
      const tokens = isCapped ? expectedTokens(context, key) : 0;
      // Only this worker stops: the last one goes on for as long as the tokens really spent allow.
      if (tokens > 0 && !fitsCap(context, reserved + tokens)) return;
      next++;
      reserved += tokens;
      await runTrial(context, key).catch((error: unknown) => {
        hasFailed = true;
        throw error;
      });
      reserved -= tokens;
      onTrial();
      await pace();
    }
  }

  const ends = await Promise.allSettled(Array.from({ length: run.conditions.concurrency }, work));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  signal.throwIfAborted();
  return next === keys.length;
}

/** Makes every trial that has no score yet, so starting and resuming are the same thing. */
export async function executeRun(
  context: TrialContext,
  report: (done: number, total: number) => void,
): Promise<'finished' | 'capped'> {
  const { run, store } = context;
  const settled = new Set(
    store
      .record(run.id)
      .trials.filter(({ error }) => error === null)
      .map(trialId),
  );
  for (;;) {
    const planned = trialsToRun(run.plan);
    const keys = planned.filter((key) => !settled.has(trialId(key)));
    let done = planned.length - keys.length;
    report(done, planned.length);
    if (!(await runTrials(context, keys, () => report(++done, planned.length)))) return 'capped';
    for (const key of keys) settled.add(trialId(key));

    const rewrite = nextRewrite(context);
    if (rewrite && !fitsCap(context, REWRITE_TOKENS)) return 'capped';
    const setup = await rewrite?.();
    if (!setup) return 'finished';
    run.plan.setups.push(setup);
    store.replan(run.id, run.plan);
  }
}
