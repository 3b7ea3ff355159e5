import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { openDataDatabase } from './data-database.ts';
import { MIGRATIONS } from './migrations.ts';

const ROWS = 500;
const FIRST = `CREATE TABLE notes (text); WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${ROWS}) INSERT INTO notes SELECT 'old' FROM n`;

function versionOne() {
  const path = join(temporaryFolder(), 'data.db');
  openDataDatabase(path, [FIRST]).close();
  return path;
}

function contents(path: string) {
  const database = new Database(path);
  const version = database.pragma('user_version', { simple: true });
  const notes = database.prepare('SELECT text, count(*) FROM notes GROUP BY text').raw().all();
  database.close();
  return { version, notes };
}

test('the first version of the tables stays as users have it: a change needs a migration', () => {
  const sql = MIGRATIONS[0]!.replace(/--.*|\s/g, '');
  expect(createHash('sha256').update(sql).digest('hex').slice(0, 16)).toBe('c2d0e7ede998dc74');
});

test('a migration runs once, after a backup', () => {
  const path = versionOne();
  for (let run = 0; run < 2; run++)
    openDataDatabase(path, [FIRST, "UPDATE notes SET text = text || '!'"]).close();
  expect(contents(path)).toEqual({ version: 2, notes: [['old!', ROWS]] });
  expect(contents(`${path}.version-1.backup`)).toEqual({ version: 1, notes: [['old', ROWS]] });
});

test('a migration that fails changes nothing', () => {
  const path = versionOne();
  expect(() => openDataDatabase(path, [FIRST, 'DELETE FROM notes', 'NOT SQL'])).toThrow(/syntax/);
  expect(contents(path)).toEqual({ version: 1, notes: [['old', ROWS]] });
});

test.each(await fc.sample(fc.integer({ min: 1, max: ROWS }), { numRuns: 3 }))(
  'killed at row %d of a migration, it is wholly old and migrates next time',
  async (row) => {
    const path = versionOne();
    const script = `
    import Database from 'better-sqlite3';
    import { openDataDatabase } from ${JSON.stringify(pathToFileURL(join(import.meta.dirname, 'data-database.ts')))};
    const { exec } = Database.prototype;
    Database.prototype.exec = function (sql) {
      this.function('renewed', (id) => (id === ${row} && process.kill(process.pid, 'SIGKILL'), 'new'));
      return exec.call(this, sql);
    };
    openDataDatabase(${JSON.stringify(path)}, ['', 'UPDATE notes SET text = renewed(rowid)']);`;
    const killed = await execa(process.execPath, ['--input-type=module', '-e', script], {
      reject: false,
    });
    expect(killed).toMatchObject({ failed: true, stderr: '' });

    expect(contents(path)).toEqual({ version: 1, notes: [['old', ROWS]] });
    openDataDatabase(path, [FIRST, "UPDATE notes SET text = 'new'"]).close();
    expect(contents(path)).toEqual({ version: 2, notes: [['new', ROWS]] });
  },
);
