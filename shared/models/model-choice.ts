import { z } from 'zod';
import { PROVIDER_IDS, PROVIDERS } from './providers.ts';

export const realModelSchema = z.object({
  provider: z.enum(PROVIDER_IDS),
  id: z.string().trim().min(1),
  /** In place of the provider's address in the settings. */
  baseUrl: z.string().optional(),
});

export const modelChoiceSchema = z.union([
  z.object({ provider: z.literal('keyword') }),
  realModelSchema,
]);

export type RealModel = z.infer<typeof realModelSchema>;
/** A model, or keyword matching, which is not one. */
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

export const KEYWORD = { provider: 'keyword' } as const satisfies ModelChoice;

/** As on the command line: `keyword` or `PROVIDER:ID`. */
export function formatModel(model: ModelChoice): string {
  return model.provider === 'keyword' ? 'keyword' : `${model.provider}:${model.id}`;
}

/** The reverse of `formatModel`, or null. An id may hold colons, as in `ollama:qwen3:8b`. */
export function parseModel(text: string): ModelChoice | null {
  if (text.trim().toLowerCase() === 'keyword') return KEYWORD;
  const [provider = '', ...id] = text.trim().split(':');
  return (
    realModelSchema.safeParse({ provider: provider.toLowerCase(), id: id.join(':') }).data ?? null
  );
}

/** For people. */
export function modelLabel(model: ModelChoice): string {
  if (model.provider === 'keyword') return 'Keyword matching (not a model)';
  return `${model.id} (${PROVIDERS[model.provider].label})`;
}
