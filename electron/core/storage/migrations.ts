import { authoringSchema } from './schema/authoring.ts';
import { chatsSchema } from './schema/chats.ts';
import { draftsSchema } from './schema/drafts.ts';
import { evalsSchema } from './schema/evals.ts';
import { layersSchema } from './schema/layers.ts';

/**
 * The SQL that takes data.db from version N to N + 1 stands at index N.
 * A released entry never changes, and nor do the files in schema/: add an entry.
 */
export const MIGRATIONS: readonly string[] = [
  [layersSchema, authoringSchema, draftsSchema, chatsSchema, evalsSchema].join('\n'),
];
