import { z } from 'zod';
import type { RunningJob } from '../operations/index.ts';
import { procedure } from './base.ts';

/** A job as the features' own progress procedures give it. */
export const progressOf = ({
  label,
  done,
  total,
}: RunningJob): Pick<RunningJob, 'label' | 'done' | 'total'> => ({ label, done, total });

export const operationsApi = {
  /** It changes with the topic `progress`. */
  running: procedure.handler(({ context: { core } }) => core.operations.running()),
  cancel: procedure
    .input(z.object({ id: z.int() }))
    .handler(({ context: { core }, input }) => core.operations.cancel(input.id)),
  recent: procedure.handler(({ context: { core } }) => core.operations.recent()),
};
