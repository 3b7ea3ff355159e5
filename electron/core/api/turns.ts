import { z } from 'zod';
import { LIMITS } from '../../../shared/limits.ts';
import { scriptSettingsSchema, variableSchema } from '../../../shared/scripts/script-settings.ts';
import { agentOptionsSchema } from '../../../shared/turns/agent-options.ts';
import { procedure } from './base.ts';

type Patch<Schema> = z.ZodType<Partial<z.output<Schema>>, Partial<z.output<Schema>>>;

/** Some of a section's fields. `partial()` would fill in the defaults, and so reset the others. */
function patchOf<Schema extends z.ZodObject>(schema: Schema): Patch<Schema> {
  const fields = Object.entries(schema.shape).map(([name, field]) => [
    name,
    z.optional(field instanceof z.ZodDefault ? field.unwrap() : field),
  ]);
  const patch: z.ZodType = z.object(Object.fromEntries(fields));
  return patch as Patch<Schema>;
}

export const turnsApi = {
  options: procedure.handler(({ context: { core } }) => core.turns.options.get()),
  setOptions: procedure
    .input(patchOf(agentOptionsSchema))
    .handler(({ context: { core }, input }) => core.turns.options.update(input)),
  /** The start of the active stack's system prompt. The whole can run to megabytes. */
  prompt: procedure.handler(async ({ context: { core } }) => {
    const { prompt, ...counts } = await core.turns.prompt({
      loader: core.library.loader(),
      stack: core.stacks.active(),
    });
    const start = prompt.slice(0, LIMITS.outputCharacters);
    return { ...counts, start, isWhole: start.length === prompt.length };
  }),
  scripts: procedure.handler(({ context: { core } }) => ({
    ...core.turns.scripts.settings.get(),
    variables: core.turns.scripts.variables.list(),
  })),
  setScripts: procedure
    .input(patchOf(scriptSettingsSchema.omit({ variables: true })))
    .handler(({ context: { core }, input }) => void core.turns.scripts.settings.update(input)),
  system: procedure.handler(async ({ context: { core } }) => ({
    ...(await core.turns.scripts.platform()),
    sandboxFault: await core.turns.scripts.sandboxFault(),
  })),
  saveVariable: procedure
    .input(variableSchema)
    .handler(({ context: { core }, input }) => core.turns.scripts.variables.save(input)),
  restoreVariable: procedure
    .input(variableSchema)
    .handler(({ context: { core }, input }) => core.turns.scripts.variables.restore(input)),
  removeVariable: procedure
    .input(z.object({ skill: z.string(), name: z.string() }))
    .handler(({ context: { core }, input }) => core.turns.scripts.variables.remove(input)),
};
