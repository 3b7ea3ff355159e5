import { z } from 'zod';
import { localeOf, onceProcedure, procedure } from './base.ts';

const situation = z.object({
  project: z.string().optional(),
  contextTokens: z.int().min(0).optional(),
});
const skill = situation.extend({ agent: z.string(), skill: z.string() });

export const agentsApi = {
  folders: procedure
    .input(situation.pick({ project: true }))
    .handler(({ context: { core }, input }) => core.agents.folders(input.project)),
  table: procedure
    .input(
      situation.extend({
        agents: z.array(z.string()),
        search: z.string(),
        attentionOnly: z.boolean(),
        page: z.int().min(1),
      }),
    )
    .handler(({ context, input }) =>
      context.core.agents.table({ ...input, locale: localeOf(context) }),
    ),
  copies: procedure
    .input(skill)
    .handler(({ context: { core }, input }) => core.agents.copies(input)),
  fix: onceProcedure
    .input(skill.extend({ path: z.string() }))
    .handler(({ context: { core }, input }) => core.agents.fix(input)),
  introduce: procedure
    .input(skill)
    .handler(({ context: { core }, input }) => core.agents.introduce(input)),
  lookAgain: procedure.handler(({ context: { core } }) => core.agents.lookAgain()),
};
