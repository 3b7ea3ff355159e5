import type { Database } from 'better-sqlite3';

/** Tags belong to a skill's name, not to one copy, and are never written into its files. */
export interface Tags {
  /** Each tag with the names that have it, sorted by tag. */
  list(): { tag: string; names: string[] }[];
  of(name: string): string[];
  change(
    names: readonly string[],
    changes: { add?: readonly string[]; remove?: readonly string[] },
  ): void;
}

export function createTags(database: () => Database, onChange: () => void): Tags {
  const tidy = (tag: string): string => tag.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
  return {
    list() {
      const rows = database()
        .prepare<[], { name: string; tag: string }>('SELECT name, tag FROM tags ORDER BY tag, name')
        .all();
      return [...Map.groupBy(rows, ({ tag }) => tag)].map(([tag, tagged]) => ({
        tag,
        names: tagged.map(({ name }) => name),
      }));
    },
    of: (name) =>
      database()
        .prepare<[string], string>('SELECT tag FROM tags WHERE name = ? ORDER BY tag')
        .pluck()
        .all(name),
    change(names, { add = [], remove = [] }) {
      const insert = database().prepare('INSERT OR IGNORE INTO tags (name, tag) VALUES (?, ?)');
      const erase = database().prepare('DELETE FROM tags WHERE name = ? AND tag = ?');
      const apply = database().transaction(() => {
        for (const name of names) {
          for (const tag of remove) erase.run(name, tidy(tag));
          for (const tag of add.map(tidy).filter(Boolean)) insert.run(name, tag);
        }
      });
      apply.immediate();
      onChange();
    },
  };
}
