import { z } from 'zod';
import { layerSchema, stackPatchSchema, stackSchema } from '../../../shared/stack/stack-schema.ts';
import { countInnerSkills } from '../library/index.ts';
import { ensureFolder, resolveUserPath } from '../storage/index.ts';
import { procedure } from './base.ts';

const byId = procedure.input(z.object({ id: z.string() }));

export const stacksApi = {
  list: procedure.handler(({ context: { core } }) => ({
    stacks: core.stacks.list(),
    active: core.stacks.active(),
  })),
  save: procedure
    .input(stackSchema)
    .handler(({ context: { core }, input }) => core.stackChanges.save(input).result),
  update: procedure
    .input(z.object({ id: z.string(), patch: stackPatchSchema }))
    .handler(({ context: { core }, input }) => core.stackChanges.update(input.id, input.patch)),
  /** A change is never written to a layer whose folder is missing, since its drive may be unplugged. */
  createFolder: procedure
    .input(z.object({ path: z.string() }))
    .handler(async ({ context: { core }, input }) => {
      ensureFolder(resolveUserPath(input.path, core.homeFolder, core.homeFolder));
      await core.library.refresh();
    }),
  remove: byId.handler(({ context: { core }, input }) => core.stackChanges.remove(input.id)),
  activate: byId.handler(({ context: { core }, input }) => core.stacks.activate(input.id)),
  innerSkills: procedure
    .input(layerSchema)
    .handler(async ({ context: { core }, input }) =>
      countInnerSkills(
        await core.library.layerView(input),
        await core.library.delivered(core.stacks.active()),
      ),
    ),
  switchSkills: procedure
    .input(z.object({ names: z.array(z.string()), on: z.boolean() }))
    .handler(({ context: { core }, input }) =>
      core.stackChanges.switchSkills(input.names, input.on),
    ),
};
