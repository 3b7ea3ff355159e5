import { z } from 'zod';
import { KEYWORD, modelChoiceSchema, realModelSchema } from './model-choice.ts';
import { PROVIDER_IDS } from './providers.ts';

/** Node's own HTTP client gives up after this long. */
export const MAX_TIMEOUT_SECONDS = 300;

const dollarsPerMillionTokens = z.number().min(0).nullable().default(null);

export const savedModelSchema = realModelSchema
  .omit({ baseUrl: true })
  .extend({ inputPrice: dollarsPerMillionTokens, outputPrice: dollarsPerMillionTokens });

export const modelSettingsSchema = z.object({
  baseUrls: z.partialRecord(z.enum(PROVIDER_IDS), z.string()).default({}),
  /** Those that the model pickers offer. */
  saved: z.array(savedModelSchema).default([]),
  defaultModel: modelChoiceSchema.default(KEYWORD),
  /** How long a model may stay silent. */
  patienceSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(120),
});

export type SavedModel = z.infer<typeof savedModelSchema>;
export type ModelSettings = z.infer<typeof modelSettingsSchema>;
