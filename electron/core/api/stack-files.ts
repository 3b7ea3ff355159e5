import { z } from 'zod';
import { onceProcedure, procedure } from './base.ts';

export const stackFilesApi = {
  open: onceProcedure
    .input(z.object({ path: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.open(input.path)),
  save: onceProcedure
    .input(z.object({ stack: z.string(), path: z.string(), replace: z.boolean().optional() }))
    .handler(({ context: { core }, input }) =>
      core.stackFiles.save(input.stack, input.path, input.replace),
    ),
  undoSave: procedure
    .input(z.object({ undo: z.string() }))
    .handler(async ({ context: { core }, input }) => {
      await core.operations.undo(input.undo);
    }),
  status: procedure
    .input(z.object({ stack: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.status(input.stack)),
};
