import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { messageSchema } from '../messages/message-schema.ts';
import { modelChoiceSchema } from '../models/model-choice.ts';
import { LISTING_FORMATS } from '../stack/listing.ts';
import type { ChatEvent } from '../turns/events.ts';

/** More do not fit side by side. */
export const MOST_COLUMNS = 4;
/** About 250,000 tokens, which few models take. Longer text belongs in an attached file. */
export const MESSAGE_CHARACTERS = 1_000_000;

export const librarySchema = z.discriminatedUnion('kind', [
  /** Null is the stack that is active at the column's first turn. */
  z.object({ kind: z.literal('stack'), id: z.string().nullable() }),
  z.object({
    kind: z.literal('agent'),
    agent: z.string(),
    project: z.string().optional(),
    contextTokens: z.int().positive().optional(),
  }),
]);

const columnSchema = z.object({
  /** Never reused within a chat, since a column's history goes by it. */
  id: z.string().regex(/^[\da-z]{1,12}$/),
  model: modelChoiceSchema,
  library: librarySchema,
  /** Null follows the settings. */
  format: z.enum(LISTING_FORMATS).nullable(),
});

export const setupSchema = z.object({
  columns: z
    .array(columnSchema)
    .min(1)
    .max(MOST_COLUMNS, 'invalid-input.too-many-columns')
    .refine(
      (columns) => new Set(columns.map(({ id }) => id)).size === columns.length,
      'invalid-input.same-column-ids',
    ),
  /** A folder of the user's own, or null for a scratch folder for each column. */
  workspace: z.string().min(1).nullable(),
  /** The copies whose unsaved drafts go on top, by path. */
  drafts: z.array(z.string()),
  /** The SKILL.md of each skill that exists in this chat alone. */
  temporary: z.array(z.string().max(LIMITS.skillFileBytes)),
});

export type ChatColumn = z.infer<typeof columnSchema>;
export type ChatSetup = z.infer<typeof setupSchema>;

/** What the app knows of a turn beyond its events. */
export const turnFactsSchema = z.object({
  /** The name of the stack, or of the agent's view. */
  library: messageSchema,
  workspace: z.string(),
  /** The user's files, by their names in the chat's own store. */
  attached: z.array(z.string()),
  /** For each skill loaded, the layers whose copies it beat. */
  overrides: z.array(z.object({ name: z.string(), layers: z.array(z.string()) })),
  /** Files written or changed, relative to the workspace. */
  produced: z.array(z.string()),
});

export type TurnFacts = z.infer<typeof turnFactsSchema>;

/** One column's answer to one message. One that is neither running nor ended was interrupted. */
export interface Turn extends TurnFacts {
  id: number;
  column: string;
  /** Which of the chat's messages it answers, from 0. */
  position: number;
  running: boolean;
  events: ChatEvent[];
}

export interface Chat {
  id: string;
  title: string;
  setup: ChatSetup;
  /** By column id, for the columns that name no stack but have had a turn. */
  stacksInUse: Record<string, string>;
  turns: Turn[];
}

/** Gives each column that names no stack the one that `stackOf` has for it. */
export function withStacks(
  columns: readonly ChatColumn[],
  stackOf: (column: string) => string | undefined,
): ChatColumn[] {
  return columns.map((column) =>
    column.library.kind === 'stack' && column.library.id === null
      ? { ...column, library: { kind: 'stack', id: stackOf(column.id) ?? null } }
      : column,
  );
}
