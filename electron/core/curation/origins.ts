import type { Database } from 'better-sqlite3';

/** Where a copy of a skill came from. */
export interface Origin {
  kind: 'folder' | 'file' | 'git' | 'copy' | 'lock-file';
  /** A path, a file's name or an address. */
  source: string;
  ref?: string | undefined;
  commit?: string | undefined;
  /** Where the skill lies within the source. */
  subfolder?: string | undefined;
  at?: number | undefined;
  /** The other tool's file that says so. */
  lockFile?: string | undefined;
}

/** By the real location of a skill's folder. */
export interface Origins {
  get(skill: string): Origin | null;
  set(skill: string, origin: Origin | null): void;
  move(from: string, to: string): void;
}

export function createOrigins(database: () => Database): Origins {
  return {
    get(skill) {
      const text = database()
        .prepare<[string], string>('SELECT origin FROM origins WHERE skill = ?')
        .pluck()
        .get(skill);
      return text === undefined ? null : (JSON.parse(text) as Origin);
    },
    set(skill, origin) {
      if (origin)
        database()
          .prepare('INSERT OR REPLACE INTO origins (skill, origin) VALUES (?, ?)')
          .run(skill, JSON.stringify(origin));
      else database().prepare('DELETE FROM origins WHERE skill = ?').run(skill);
    },
    move: (from, to) =>
      void database()
        .prepare('UPDATE OR REPLACE origins SET skill = ? WHERE skill = ?')
        .run(to, from),
  };
}
