import type { Database } from 'better-sqlite3';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Backend } from '../backends/index.ts';
import { readBody } from '../loaders/index.ts';
import { createPacer, type IndexDatabase } from '../storage/index.ts';
import { fromIndexedText, toIndexedText, toMatchQuery } from './search-text.ts';

/** Small enough that one transaction holds up neither the screen nor another process. */
const BATCH_SIZE = 40;

export interface SearchIndex {
  /** Brings one layer's text up to date. */
  sync(
    backend: Backend,
    copies: readonly SkillCopy[],
    onProgress: (done: number, total: number) => void,
    signal: AbortSignal,
  ): Promise<void>;
  /** The paths that match, best first. */
  match(query: string): string[];
  snippet(query: string, path: string): string;
}

function forget(database: Database, paths: readonly string[]): void {
  const dropDocument = database
    .prepare('DELETE FROM documents WHERE path = ? RETURNING id')
    .pluck();
  const dropText = database.prepare('DELETE FROM document_text WHERE rowid = CAST(? AS INTEGER)');
  for (const path of paths) for (const id of dropDocument.all(path)) dropText.run(id);
}

function store(database: Database, copies: readonly SkillCopy[], bodies: readonly string[]): void {
  forget(
    database,
    copies.map(({ path }) => path),
  );
  const addDocument = database.prepare('INSERT INTO documents (path, stamp) VALUES (?, ?)');
  const addText = database.prepare(
    'INSERT INTO document_text (rowid, name, description, body) VALUES (last_insert_rowid(), ?, ?, ?)',
  );
  copies.forEach(({ path, stamp, name, fields }, position) => {
    addDocument.run(path, stamp);
    addText.run([name, fields?.description ?? '', bodies[position] ?? ''].map(toIndexedText));
  });
}

export function createSearchIndex(index: IndexDatabase): SearchIndex {
  const write = (job: (database: Database) => void): void =>
    index.use((database) => database.transaction(job).immediate(database));

  function stampsUnder(root: string): Map<string, string> {
    const sql = 'SELECT path, stamp FROM documents WHERE path >= ? AND path < ?';
    return new Map(
      index.use((database) =>
        database.prepare<string[], [string, string]>(sql).raw().all(root, `${root}\u{10FFFF}`),
      ),
    );
  }

  return {
    async sync(backend, copies, onProgress, signal) {
      const root = backend.locate('x').slice(0, -1);
      const indexed = stampsUnder(root);
      const stale = copies.filter(({ path, stamp }) => indexed.get(path) !== stamp);
      const pace = createPacer();
      for (let done = 0; done < stale.length && !signal.aborted; done += BATCH_SIZE) {
        onProgress(done, stale.length);
        const batch = stale.slice(done, done + BATCH_SIZE);
        const bodies = await Promise.all(batch.map((copy) => readBody(backend, copy)));
        write((database) => store(database, batch, bodies));
        await pace();
      }

      // Another layer may share these folders, so only what is gone from the disk is forgotten.
      for (const { path } of copies) indexed.delete(path);
      const others = [...indexed.keys()];
      const infos = await backend.stat(others.map((path) => path.slice(root.length)));
      const gone = others.filter((_, position) => infos[position] instanceof Error);
      if (gone.length > 0) write((database) => forget(database, gone));
    },

    match(query) {
      const match = toMatchQuery(query);
      if (match === '') return [];
      // A word in the name counts most, then one in the description.
      const sql = `SELECT path FROM document_text JOIN documents ON id = document_text.rowid
        WHERE document_text MATCH ? ORDER BY bm25(document_text, 20, 6, 1), path`;
      return index.use((database) => database.prepare<[string], string>(sql).pluck().all(match));
    },

    snippet(query, path) {
      const sql = `SELECT snippet(document_text, -1, '', '', '…', 24) FROM document_text
        WHERE document_text MATCH ? AND rowid = (SELECT id FROM documents WHERE path = ?)`;
      const found = index.use((database) =>
        database.prepare<string[], string>(sql).pluck().get(toMatchQuery(query), path),
      );
      return fromIndexedText(found ?? '');
    },
  };
}
