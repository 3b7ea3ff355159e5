import { curationSchema } from './schema/curation.ts';
import { editorSchema } from './schema/editor.ts';
import { evalsSchema } from './schema/evals.ts';
import { layersSchema } from './schema/layers.ts';
import { playgroundSchema } from './schema/playground.ts';
import { version2 } from './schema/version-2.ts';

/**
 * The SQL that takes data.db from version N to N + 1 stands at index N.
 * A released entry never changes, and nor do the files in schema/: add an entry.
 */
export const MIGRATIONS: readonly string[] = [
  [layersSchema, curationSchema, editorSchema, playgroundSchema, evalsSchema].join('\n'),
  version2,
];
