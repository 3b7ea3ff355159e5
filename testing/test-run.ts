import { onTestFinished } from 'vitest';
import type { RunRequestInput } from '../shared/evals/run-request.ts';
import { summariseRun } from '../shared/evals/summary.ts';
import type { Files } from './folders.ts';
import { startMockModel, type MockScript } from './mock-model.ts';
import { testCore } from './test-core.ts';

export function triggersJson(positives: string[], negatives: string[] = []) {
  return JSON.stringify([
    ...positives.map((query) => ({ query, should_trigger: true })),
    ...negatives.map((query) => ({ query, should_trigger: false })),
  ]);
}

/** A core and a mock model, with one trial for each case and one at a time unless a test says otherwise. */
export async function testRuns(layers: Record<string, Files>, script: MockScript) {
  const mock = await startMockModel(script);
  onTestFinished(() => mock.close());
  const { core, home } = testCore(layers);
  const start = (request: Partial<RunRequestInput> = {}) =>
    core.evals.start({
      stacks: [core.stacks.active()],
      models: [mock.model],
      repeats: 1,
      concurrency: 1,
      ...request,
    });

  async function outcome(id: string) {
    await core.evals.settled(id);
    const record = core.evals.record(id);
    const scored = summariseRun(record);
    return {
      ...core.evals.status(id),
      ...scored,
      cells: scored.rows.flatMap(({ cells }) => cells),
    };
  }
  function resume(id: string, maxTokens?: number | null) {
    core.evals.resume(id, maxTokens);
    return outcome(id);
  }
  return {
    core,
    home,
    mock,
    start,
    outcome,
    resume,
    run: async (request?: Partial<RunRequestInput>) => outcome(await start(request)),
  };
}
