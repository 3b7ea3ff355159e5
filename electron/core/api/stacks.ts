import { z } from 'zod';
import { layerSchema, stackSchema } from '../../../shared/stack/stack-schema.ts';
import { countInnerSkills } from '../library/index.ts';
import { procedure } from './base.ts';

const byId = procedure.input(z.object({ id: z.string() }));

export const stacksApi = {
  list: procedure.handler(({ context: { core } }) => ({
    stacks: core.stacks.list(),
    active: core.stacks.active(),
  })),
  save: procedure
    .input(stackSchema)
    .handler(({ context: { core }, input }) => core.stacks.save(input)),
  remove: byId.handler(({ context: { core }, input }) => core.stacks.remove(input.id)),
  activate: byId.handler(({ context: { core }, input }) => core.stacks.activate(input.id)),
  innerSkills: procedure
    .input(layerSchema)
    .handler(async ({ context: { core }, input }) =>
      countInnerSkills(await core.library.layerView(input)),
    ),
  switchSkills: procedure
    .input(z.object({ names: z.array(z.string()), on: z.boolean() }))
    .handler(({ context: { core }, input }) => core.stacks.switchSkills(input.names, input.on)),
};
