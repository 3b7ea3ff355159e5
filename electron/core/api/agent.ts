import { z } from 'zod';
import { agentOptionsSchema } from '../../../shared/chat/agent-options.ts';
import { scriptSettingsSchema, variableSchema } from '../../../shared/chat/script-settings.ts';
import { LIMITS } from '../../../shared/limits.ts';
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

export const agentApi = {
  options: procedure.handler(({ context: { core } }) => core.agent.options.get()),
  setOptions: procedure
    .input(patchOf(agentOptionsSchema))
    .handler(({ context: { core }, input }) => core.agent.options.update(input)),
  /** The start of the active stack's system prompt. The whole can run to megabytes. */
  prompt: procedure.handler(async ({ context: { core } }) => {
    const { prompt, ...counts } = await core.agent.prompt({
      loader: core.library.loader(),
      stack: core.stacks.active(),
    });
    const start = prompt.slice(0, LIMITS.outputCharacters);
    return { ...counts, start, isWhole: start.length === prompt.length };
  }),
  scripts: procedure.handler(({ context: { core } }) => ({
    ...core.agent.scripts.settings.get(),
    variables: core.agent.scripts.variables.list(),
  })),
  setScripts: procedure
    .input(patchOf(scriptSettingsSchema.omit({ variables: true })))
    .handler(({ context: { core }, input }) => void core.agent.scripts.settings.update(input)),
  system: procedure.handler(async ({ context: { core } }) => ({
    ...(await core.agent.scripts.platform()),
    sandboxFault: await core.agent.scripts.sandboxFault(),
  })),
  saveVariable: procedure
    .input(variableSchema)
    .handler(({ context: { core }, input }) => core.agent.scripts.variables.save(input)),
  restoreVariable: procedure
    .input(variableSchema)
    .handler(({ context: { core }, input }) => core.agent.scripts.variables.restore(input)),
  removeVariable: procedure
    .input(z.object({ skill: z.string(), name: z.string() }))
    .handler(({ context: { core }, input }) => core.agent.scripts.variables.remove(input)),
};
