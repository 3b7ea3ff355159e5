import type { StampedSummary, Summary, SummaryStore } from '../loaders/index.ts';
import type { IndexDatabase } from '../storage/index.ts';

/** One layer's parsed frontmatter in index.db, so that a later run need only stat each file. */
export function createSummaryStore(index: IndexDatabase, root: string): SummaryStore {
  return {
    load: () =>
      index.use((database) => {
        const summaries = new Map<string, StampedSummary>();
        const rows = database
          .prepare<[string], [string, string, string]>(
            'SELECT file, stamp, summary FROM summaries WHERE root = ?',
          )
          .raw();
        for (const [file, stamp, json] of rows.iterate(root)) {
          // No schema: this runs for every skill on every listing. Only we write the index, and one
          // from another version is thrown away.
          summaries.set(file, { stamp, summary: JSON.parse(json) as Summary });
        }
        return summaries;
      }),
    save: (changed, removed) =>
      index.use((database) => {
        const put = database.prepare('INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?)');
        const drop = database.prepare('DELETE FROM summaries WHERE root = ? AND file = ?');
        database
          .transaction(() => {
            for (const file of removed) drop.run(root, file);
            for (const [file, { stamp, summary }] of changed)
              put.run(root, file, stamp, JSON.stringify(summary));
          })
          .immediate();
      }),
  };
}
