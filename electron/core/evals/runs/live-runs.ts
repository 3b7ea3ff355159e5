import { setMaxListeners } from 'node:events';
import { errorMessage, userError } from '../../../../shared/errors.ts';
import type { RunRequest } from '../../../../shared/evals/run-request.ts';
import type { Message } from '../../../../shared/messages/message.ts';
import { attempt } from '../../backends/index.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import { createPinnedLoaders } from '../pins/pinned-loader.ts';
import { createSender } from '../trials/create-sender.ts';
import { executeRun } from './execute-run.ts';
import { planRun } from './plan-run.ts';
import { saveScores } from './run-history.ts';
import { HEARTBEAT_MS, type RunState, type RunStore } from './run-store.ts';

/** The runs that this process is working on. */
export interface LiveRuns {
  /** Resolves with the run's id once its skills are pinned. The trials go on behind. */
  start(request: RunRequest, signal?: AbortSignal): Promise<string>;
  /** Makes the trials that are missing or ended in an error. Null lifts the cap. */
  resume(id: string, maxTokens?: number | null): void;
  cancel(id: string): Promise<void>;
  /** Resolves when this process is no longer working on the run. */
  settled(id: string): Promise<void>;
}

export function createLiveRuns(dependencies: EvalsDependencies, store: RunStore): LiveRuns {
  const { turns, models, library, topics, database } = dependencies;
  const running = new Map<string, { stop: AbortController; done: Promise<void> }>();

  async function work(
    id: string,
    signal: AbortSignal,
  ): Promise<[RunState, failure: Message | null]> {
    try {
      const run = store.get(id);
      const sender = createSender(models, run.conditions.concurrency, signal);
      return [
        await executeRun({
          run,
          store,
          turns,
          sender,
          signal,
          loaders: createPinnedLoaders(run, store, library),
        }),
        null,
      ];
    } catch (error) {
      return signal.aborted ? [signal.reason as RunState, null] : ['failed', errorMessage(error)];
    }
  }

  function launch(id: string): void {
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    // If these writes fail, as on a full disk, the run shows as interrupted and can be resumed.
    const heartbeat = setInterval(() => attempt(() => store.stayAlive(id)), HEARTBEAT_MS);
    const done = work(id, stop.signal).then((ending) => {
      clearInterval(heartbeat);
      attempt(() => saveScores(database(), store.record(id)));
      attempt(() => store.release(id, ...ending));
      running.delete(id);
      topics.announce('evals');
    });
    running.set(id, { stop, done });
    topics.announce('evals');
  }

  function stopRun(id: string, state: RunState): Promise<void> | undefined {
    running.get(id)?.stop.abort(state);
    return running.get(id)?.done;
  }
  dependencies.onClose(() =>
    Promise.all([...running.keys()].map(async (id) => stopRun(id, 'interrupted'))),
  );

  return {
    async start(request, signal) {
      const planned = await planRun(dependencies, request);
      const { plan, batch } = await planned.pin();
      signal?.throwIfAborted();
      const id = store.create({ ...planned, plan, maxTokens: request.maxTokens ?? null }, batch);
      launch(id);
      return id;
    },
    resume(id, maxTokens) {
      if (running.has(id)) return;
      store.claim(id, maxTokens);
      launch(id);
    },
    async cancel(id) {
      if (!running.has(id) && store.status(id).state === 'running') {
        throw userError('run-busy.elsewhere');
      }
      await stopRun(id, 'cancelled');
    },
    settled: async (id) => running.get(id)?.done,
  };
}
