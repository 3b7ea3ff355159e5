import type { Database } from 'better-sqlite3';
import { bodyOf, type FileToParse } from '../loaders/index.ts';
import { createIndexDatabase } from '../storage/index.ts';
import { fromIndexedText, toIndexedText, toMatchQuery } from './search-text.ts';

/** Every search begins with one letter, which would be slow without an index of first letters. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL
  );
  CREATE VIRTUAL TABLE IF NOT EXISTS document_text USING fts5(
    name, description, body, tokenize = 'unicode61 remove_diacritics 2', prefix = '1'
  );
`;

/** As one JSON text, which is several times quicker to fetch than 10,000 rows. */
const MATCHING = 'SELECT json_group_array(rowid) FROM document_text WHERE document_text MATCH ?';
/**
 * A word in more skills than this says little about any, so only names and descriptions are ranked,
 * or only names if it is in as many descriptions. The rest follow by path: names, descriptions, bodies.
 */
const MOST_RANKED = 3000;
/** A word in the name counts most, then one in the description. The lowest score is the best. */
const SCORED =
  'SELECT rowid, bm25(document_text, 20, 6, 1) FROM document_text WHERE document_text MATCH ?';

export interface SearchDocument {
  path: string;
  stamp: string;
  name: string;
  description: string;
  /** Null for a copy that is broken or gone. */
  file: FileToParse | null;
}

/** Every path in the index at one moment, sorted. */
export interface PathList {
  version: string;
  paths: string[];
}

/** Numbers, since sending 10,000 paths between threads takes longer than finding them. */
export interface Matches {
  /** Places in the list of paths, best first. One may come more than once. */
  places: Uint32Array;
  /** Null if the caller has it already. */
  list: PathList | null;
}

/** The full text of every skill, in search.db. Only the search thread opens it. */
export interface SearchIndex {
  stampsUnder(root: string): Map<string, string>;
  store(documents: readonly SearchDocument[]): Promise<void>;
  forget(paths: readonly string[]): void;
  /** `known` is the version of the list of paths that the caller has. */
  match(query: string, known: string | undefined): Matches;
  /** The passage that matches, for each of these paths that has one. */
  snippets(query: string, paths: readonly string[]): Map<string, string>;
  /** Differs once the index has been replaced by an empty one. */
  generation(): string;
  close(): void;
}

function forget(database: Database, paths: readonly string[]): void {
  const dropDocument = database
    .prepare('DELETE FROM documents WHERE path = ? RETURNING id')
    .pluck();
  const dropText = database.prepare('DELETE FROM document_text WHERE rowid = CAST(? AS INTEGER)');
  for (const path of paths) for (const id of dropDocument.all(path)) dropText.run(id);
}

function store(
  database: Database,
  documents: readonly SearchDocument[],
  bodies: readonly string[],
): void {
  forget(
    database,
    documents.map(({ path }) => path),
  );
  const addDocument = database.prepare('INSERT INTO documents (path, stamp) VALUES (?, ?)');
  const addText = database.prepare(
    'INSERT INTO document_text (rowid, name, description, body) VALUES (last_insert_rowid(), ?, ?, ?)',
  );
  documents.forEach(({ path, stamp, name, description }, position) => {
    addDocument.run(path, stamp);
    addText.run([name, description, bodies[position] ?? ''].map(toIndexedText));
  });
}

interface Documents extends PathList {
  placeById: Map<number, number>;
}

function listDocuments(database: Database, version: string): Documents {
  const rows = database
    .prepare<[], [number, string]>('SELECT id, path FROM documents ORDER BY path')
    .raw()
    .all();
  return {
    version,
    paths: rows.map(([, path]) => path),
    placeById: new Map(rows.map(([id], place) => [id, place])),
  };
}

function placesMatching(database: Database, { placeById }: Documents, match: string): Uint32Array {
  if (match === '') return new Uint32Array();
  const placeOf = (id: number): number => placeById.get(id) ?? placeById.size;
  const matching = (text: string): Uint32Array => {
    const ids: number[] = JSON.parse(String(database.prepare(MATCHING).pluck().get(text)));
    return new Uint32Array(ids.map(placeOf)).sort();
  };
  const ranked = (text: string): number[] =>
    database
      .prepare<[string], [number, number]>(SCORED)
      .raw()
      .all(text)
      .map(([id, score]) => ({ place: placeOf(id), score }))
      .sort((left, right) => left.score - right.score || left.place - right.place)
      .map(({ place }) => place);

  let places = new Uint32Array();
  for (const text of [match, `{name description}: (${match})`, `name: (${match})`]) {
    const found = matching(text);
    const isFew = found.length <= MOST_RANKED;
    const wider = places;
    places = new Uint32Array(found.length + wider.length);
    places.set(isFew ? ranked(text) : found);
    places.set(wider, found.length);
    if (isFew) break;
  }
  return places;
}

export function createSearchIndex(file: string): SearchIndex {
  const index = createIndexDatabase(file, SCHEMA);
  // An index that is kept in memory ends with its thread.
  const opening = crypto.randomUUID();
  const generation = (): string => `${opening}:${index.generation()}`;
  let writes = 0;
  let listed: Documents | undefined;

  function write(job: (database: Database) => void): void {
    writes++;
    index.use((database) => database.transaction(job).immediate(database));
  }

  function documentsIn(database: Database): Documents {
    // SQLite's number changes with the writes of other processes, and not with our own.
    const others = Number(database.pragma('data_version', { simple: true }));
    const version = `${generation()}:${writes}:${others}`;
    if (listed?.version !== version) listed = listDocuments(database, version);
    return listed;
  }

  const pairs = (sql: string, ...values: string[]): Map<string, string> =>
    new Map(
      index.use((database) =>
        database
          .prepare<string[], [string, string]>(sql)
          .raw()
          .all(...values),
      ),
    );

  return {
    stampsUnder: (root) =>
      pairs(
        'SELECT path, stamp FROM documents WHERE path >= ? AND path < ?',
        root,
        `${root}\u{10FFFF}`,
      ),
    async store(documents) {
      const bodies = await Promise.all(
        documents.map(async ({ file }) => (file ? bodyOf(file) : '')),
      );
      write((database) => store(database, documents, bodies));
    },
    forget: (paths) => write((database) => forget(database, paths)),

    match(query, known) {
      function read(database: Database): Matches {
        const documents = documentsIn(database);
        const { version, paths } = documents;
        return {
          places: placesMatching(database, documents, toMatchQuery(query)),
          list: version === known ? null : { version, paths },
        };
      }
      // In one transaction, so that no other process gives an id to another path meanwhile.
      return index.use((database) => database.transaction(read)(database));
    },

    snippets(query, paths) {
      const match = toMatchQuery(query);
      if (match === '') return new Map();
      // The plus sign makes this one search, where SQLite would start one for each path.
      const sql = `
        SELECT (SELECT path FROM documents WHERE id = document_text.rowid),
          snippet(document_text, -1, '', '', '…', 24)
        FROM document_text WHERE document_text MATCH ? AND +rowid IN
          (SELECT id FROM documents WHERE path IN (SELECT value FROM json_each(?)))`;
      const found = pairs(sql, match, JSON.stringify(paths));
      return new Map([...found].map(([path, text]) => [path, fromIndexedText(text)]));
    },
    generation,
    close: () => index.close(),
  };
}
