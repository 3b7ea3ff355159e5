import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { createCore } from '../electron/core/create-core.ts';
import { isolatedEnvironment } from './environment.ts';
import { writeFiles } from './folders.ts';
import { startMockModel } from './mock-model.ts';
import { temporaryFolder } from './temporary-folder.ts';
import { apiOf } from './test-api.ts';

const PLACEHOLDER_PATH = /\/version-1-home((?:\/[\w.-]+)*)/g;
const PLACEHOLDER_HOST = 'version-1-model.invalid';

const filesSchema = z.record(
  z.string(),
  z.union([
    z.object({ folder: z.literal(true) }),
    z.object({ base64: z.string() }),
    z.object({ text: z.string(), executable: z.boolean().optional() }),
  ]),
);

const answersSchema = z.object({
  ids: z.object({
    chats: z.record(z.enum(['memo', 'failed', 'columns', 'resent', 'deleted']), z.string()),
    resend: z.int(),
    runs: z.record(z.enum(['triggers', 'tasks', 'cancelled', 'errored']), z.string()),
  }),
  calls: z.record(
    z.string(),
    z.array(z.object({ path: z.string(), input: z.unknown().optional(), answer: z.unknown() })),
  ),
});

type Rewrite = (text: string) => string;

const read = (name: string) => readFileSync(join(import.meta.dirname, 'version-1', name), 'utf8');

/** JSON is rewritten string by string, so that a Windows path is escaped rightly at any depth. */
function relocate(text: string, home: string, host: string): string {
  if (!text.includes('version-1-')) return text;
  if (/^[[{]/.test(text)) {
    return JSON.stringify(JSON.parse(text), (_, value) =>
      typeof value === 'string' ? relocate(value, home, host) : value,
    );
  }
  return text
    .replace(PLACEHOLDER_PATH, (_, rest) => join(home, rest))
    .replaceAll(PLACEHOLDER_HOST, host);
}

const isGzipped = (bytes: Buffer) => bytes[0] === 0x1f && bytes[1] === 0x8b;
const textOf = (bytes: Buffer) => (isGzipped(bytes) ? gunzipSync(bytes) : bytes).toString();

function rewriteValue(value: unknown, rewrite: Rewrite) {
  if (typeof value === 'string') return rewrite(value);
  if (!Buffer.isBuffer(value)) return value;
  const text = rewrite(textOf(value));
  if (text === textOf(value)) return value;
  return isGzipped(value) ? gzipSync(text) : Buffer.from(text);
}

function unpackFiles(home: string, rewrite: Rewrite) {
  for (const [path, file] of Object.entries(filesSchema.parse(JSON.parse(read('files.json'))))) {
    if ('folder' in file) mkdirSync(join(home, path), { recursive: true });
    else if ('base64' in file) writeFiles(home, { [path]: Buffer.from(file.base64, 'base64') });
    else writeFiles(home, { [path]: rewrite(file.text) });
    if ('executable' in file) chmodSync(join(home, path), 0o755);
  }
}

function unpackDatabase(path: string, rewrite: Rewrite) {
  const database = new Database(path);
  const names = (sql: string) => database.prepare<[], string>(sql).pluck().all();
  database.exec(read('data.sql'));

  // Content that is stored by its hash gets another hash when a path in it changes.
  const hashes = new Map(
    database
      .prepare<[], [string, Buffer]>(
        'SELECT * FROM test_content UNION SELECT * FROM chat_libraries',
      )
      .raw()
      .all()
      .filter(([, bytes]) => rewrite(textOf(bytes)) !== textOf(bytes))
      .map(([hash, bytes]) => [
        hash,
        createHash('sha256')
          .update(rewrite(textOf(bytes)))
          .digest('hex'),
      ]),
  );
  const withHashes: Rewrite = (text) =>
    rewrite(text).replace(/[\da-f]{64}/g, (hash) => hashes.get(hash) ?? hash);
  database.function('rewrite', { safeIntegers: true }, (value) => rewriteValue(value, withHashes));

  database.transaction(() => {
    for (const table of names("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
      const columns = names(`SELECT name FROM pragma_table_info('${table}')`);
      const changes = columns.map((column) => `"${column}" = rewrite("${column}")`);
      database.exec(`UPDATE ${table} SET ${changes.join(', ')}`);
    }
    // A deleted chat is kept for 30 days only.
    database
      .prepare('UPDATE chats SET deleted_at = ? WHERE deleted_at IS NOT NULL')
      .run(Date.now());
  })();
  database.pragma('journal_mode = WAL');
  database.close();
}

/**
 * Opens what version 1 stored, in a temporary home, with a mock model at its saved endpoint.
 * `calls` holds what version 1 answered, by subject. Everything closes with the test.
 */
export async function openVersion1() {
  const mock = await startMockModel();
  onTestFinished(() => mock.close());
  const home = temporaryFolder();
  const rewrite: Rewrite = (text) => relocate(text, home, new URL(mock.url).host);
  unpackFiles(home, rewrite);
  const dataFolder = join(home, 'skillstack-data');
  unpackDatabase(join(dataFolder, 'data.db'), rewrite);

  const env = { ...isolatedEnvironment(home), SKILLSTACK_HOME: dataFolder };
  const core = createCore({ env, host: { reveal: async () => {}, open: async () => {} } });
  onTestFinished(() => core.close());
  const { ids, calls } = answersSchema.parse(JSON.parse(rewrite(read('answers.json'))));
  return { api: apiOf(core), home, mock, ...ids, calls };
}
