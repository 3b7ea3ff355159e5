import { z } from 'zod';
import { procedure } from './base.ts';

const request = z.object({ folder: z.string(), withdraw: z.boolean(), limit: z.int().min(0) });

export const publishApi = {
  plan: procedure
    .input(request)
    .handler(({ context: { core }, input, signal }) => core.publish.plan({ ...input, signal })),
  apply: procedure
    .input(request.extend({ fingerprint: z.string() }))
    .handler(({ context: { core }, input, signal }) => core.publish.apply({ ...input, signal })),
  progress: procedure.handler(({ context: { core } }) => core.publish.progress()),
  mcp: procedure
    .input(z.object({ stack: z.string().optional(), allowScripts: z.boolean() }))
    .handler(({ context: { core }, input }) => core.publish.mcp(input)),
};
