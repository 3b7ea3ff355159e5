import { z } from 'zod';

/** In place of a skill's name: every skill. A real name cannot be empty. */
export const EVERY_SKILL = '';

export const variableSchema = z.object({
  skill: z.string(),
  name: z
    .string()
    .trim()
    .regex(/^[A-Za-z_]\w*$/, 'invalid-input.variable-name'),
  /** A secret's value is in the keychain; an inherited one is taken from the app's own environment. */
  kind: z.enum(['text', 'secret', 'inherited']),
  value: z.string().default(''),
  /** Where in the keychain a secret is. It stays the same when the skill is renamed or copied. */
  account: z.string().optional(),
});

export const scriptSettingsSchema = z.object({
  sandbox: z.boolean().default(true),
  /** Put the skill's folder and its scripts/ first on PYTHONPATH. */
  pythonPath: z.boolean().default(true),
  /** The skills whose scripts may use the network from within the sandbox. */
  network: z.array(z.string()).default([]),
  variables: z.array(variableSchema).default([]),
});

export type Variable = z.infer<typeof variableSchema>;
export type ScriptSettings = z.infer<typeof scriptSettingsSchema>;
