import { parentPort } from 'node:worker_threads';
import type { TaskReply, TaskRequest, Tasks } from './protocol.ts';

/** The one statement of a `NAME.worker.ts` file: `export const tasks = serveTasks({ … })`. */
export function serveTasks<Served extends Tasks>(tasks: Served): Served {
  const reply = (message: TaskReply): void => parentPort?.postMessage(message);
  async function run({ id, task, args }: TaskRequest): Promise<void> {
    try {
      reply({ id, result: await tasks[task]?.(...args) });
    } catch (error) {
      // Loaded here, as it brings every message and most threads never fail.
      const { explainError } = await import('../../../shared/errors.ts');
      reply({ id, failure: explainError(error) });
    }
  }
  parentPort?.on('message', (request: TaskRequest) => void run(request));
  return tasks;
}
