import { z } from 'zod';
import { procedure } from './base.ts';

export const stackFilesApi = {
  open: procedure
    .input(z.object({ path: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.open(input.path)),
  save: procedure
    .input(z.object({ stack: z.string(), path: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.save(input.stack, input.path)),
  undoSave: procedure
    .input(z.object({ undo: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.undoSave(input.undo)),
  status: procedure
    .input(z.object({ stack: z.string() }))
    .handler(({ context: { core }, input }) => core.stackFiles.status(input.stack)),
};
