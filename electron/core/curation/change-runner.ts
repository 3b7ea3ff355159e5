import { randomUUID } from 'node:crypto';
import PQueue from 'p-queue';
import { errorText, SkillstackError } from '../../../shared/errors.ts';
import { asError } from '../backends/index.ts';
import { startChange, type Change, type Reversal, type Stores } from './change.ts';

/** Undo is offered just after a change. For older ones there are the history and the trash. */
const UNDOABLE_CHANGES = 200;

export interface Done<Result> {
  result: Result;
  /** The handle for `undo`, good until the process ends. */
  undo: string;
}

export interface ChangeRunner {
  run<Result>(job: (change: Change) => Promise<Result>): Promise<Done<Result>>;
  undo(handle: string): Promise<void>;
  /** Runs `job` between changes, so that it never sees half of one. */
  between<Result>(job: () => Promise<Result>): Promise<Result>;
}

/** Changes run one at a time, and one that fails is taken back whole. */
export function createChangeRunner(stores: Stores, onChange: () => void): ChangeRunner {
  const queue = new PQueue({ concurrency: 1 });
  const undoable = new Map<string, Reversal[]>();

  async function rollBack({ reversals }: Change, cause: unknown): Promise<unknown> {
    const back = startChange(stores, true);
    let failure: Error | undefined;
    for (const reverse of reversals.toReversed()) {
      const outcome = await Promise.resolve()
        .then(() => reverse(back))
        .catch(asError);
      if (outcome instanceof Error) failure ??= outcome;
    }
    if (!failure) return cause;
    return new SkillstackError(
      'partly-changed',
      `${errorText(cause)} Some of the change could not be taken back: ${errorText(failure)}`,
      {
        nextStep: 'Nothing was lost: what was there before is in the history or the trash.',
        cause,
      },
    );
  }

  async function runNow<Result>(job: (change: Change) => Promise<Result>): Promise<Done<Result>> {
    const change = startChange(stores);
    try {
      const result = await job(change);
      const undo = randomUUID();
      undoable.set(undo, change.reversals);
      if (undoable.size > UNDOABLE_CHANGES) undoable.delete(undoable.keys().next().value ?? '');
      return { result, undo };
    } catch (error) {
      throw await rollBack(change, error);
    } finally {
      for (const layer of change.written.values()) await stores.library.refresh(layer);
      onChange();
    }
  }

  async function undoNow(handle: string): Promise<void> {
    const reversals = undoable.get(handle);
    if (!reversals) {
      throw new SkillstackError('cannot-undo', 'That can no longer be undone from here.', {
        nextStep: "Look in the skill's history, or in the trash.",
      });
    }
    await runNow(async (change) => {
      for (const reverse of reversals.toReversed()) await reverse(change);
    });
    undoable.delete(handle);
  }

  return {
    run: (job) => queue.add(() => runNow(job)),
    undo: (handle) => queue.add(() => undoNow(handle)),
    between: (job) => queue.add(job),
  };
}
