import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Belonging } from '../operations/index.ts';

const originSchema = z.object({
  kind: z.enum(['folder', 'file', 'git', 'copy', 'lock-file']),
  /** A path, a file's name or an address. */
  source: z.string(),
  ref: z.string().optional(),
  commit: z.string().optional(),
  /** Where the skill lies within the source. */
  subfolder: z.string().optional(),
  at: z.number().optional(),
  /** The other tool's file that says so. */
  lockFile: z.string().optional(),
});

/** Where a copy of a skill came from. */
export type Origin = z.infer<typeof originSchema>;

/** By the real location of a skill's folder. */
export interface Origins {
  get(folder: string): Origin | null;
  belonging: Belonging;
}

export function createOrigins(database: () => Database): Origins {
  function get(folder: string): Origin | null {
    const text = database()
      .prepare<[string], string>('SELECT origin FROM origins WHERE skill = ?')
      .pluck()
      .get(folder);
    return text === undefined ? null : originSchema.parse(JSON.parse(text));
  }

  return {
    get,
    belonging: {
      id: 'origin',
      store: 'database',
      keyedBy: 'realFolder',
      subjectOf: (folder) => folder,
      get: (folder) => new Map([get(folder) ?? []].flat().map((origin) => ['origin', origin])),
      set(records) {
        for (const [folder, items] of records) {
          database().prepare('DELETE FROM origins WHERE skill = ?').run(folder);
          if (items.has('origin'))
            database()
              .prepare('INSERT INTO origins VALUES (?, ?)')
              .run(folder, JSON.stringify(items.get('origin')));
        }
      },
    },
  };
}
