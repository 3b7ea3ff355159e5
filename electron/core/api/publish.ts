import { z } from 'zod';
import { onceProcedure, procedure } from './base.ts';
import { amongChosen, chosenSecrets } from './chosen-secrets.ts';
import { progressOf } from './operations.ts';

const request = z.object({
  folder: z.string(),
  withdraw: z.boolean(),
  limit: z.int().min(0),
  secrets: chosenSecrets,
});

export const publishApi = {
  plan: procedure
    .input(request)
    .handler(({ context: { core }, input, signal }) =>
      core.publish.plan({ ...input, signal, includesSecret: amongChosen(input.secrets) }),
    ),
  apply: onceProcedure
    .input(request.extend({ fingerprint: z.string() }))
    .handler(({ context: { core }, input, signal }) =>
      core.publish.apply({ ...input, signal, includesSecret: amongChosen(input.secrets) }),
    ),
  progress: procedure.handler(
    ({ context: { core } }) => core.operations.running('publish').map(progressOf)[0] ?? null,
  ),
  mcp: procedure
    .input(z.object({ stack: z.string().optional(), allowScripts: z.boolean() }))
    .handler(({ context: { core }, input }) => core.publish.mcp(input)),
};
