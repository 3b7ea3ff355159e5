import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { openDataDatabase } from '../storage/data-database.ts';
import type { Backend } from './backend.ts';
import { createDatabaseBackend } from './database-backend.ts';
import { createFilesystemBackend } from './filesystem-backend.ts';
import { createMemoryBackend } from './memory-backend.ts';
import { readOne } from './results.ts';

const bytes = (text: string) => new TextEncoder().encode(text);
const text = async (backend: Backend, path: string) =>
  new TextDecoder().decode(await readOne(backend, path));
const names = async (backend: Backend, folder: string) =>
  (await backend.list(folder)).map(({ name, kind }) => `${name} ${kind}`).sort();

function databaseBackend() {
  const database = openDataDatabase(join(temporaryFolder(), 'data.db'));
  onTestFinished(() => void database.close());
  return createDatabaseBackend(() => database, 'kept');
}

describe.each([
  ['filesystem', () => createFilesystemBackend(temporaryFolder())],
  ['memory', () => createMemoryBackend('drafts')],
  ['database', databaseBackend],
])('the %s backend', (_name, create) => {
  test('lists, reads and removes what was written, by whole segments', async () => {
    const backend = create();
    for (const path of ['a/SKILL.md', 'a/文件/b%_.txt', 'a-b/c', 'a0'])
      await backend.write(path, bytes(path));
    expect(await names(backend, '')).toEqual(['a folder', 'a-b folder', 'a0 file']);
    expect(await names(backend, 'a')).toEqual(['SKILL.md file', '文件 folder']);
    expect(await text(backend, 'a/文件/b%_.txt')).toBe('a/文件/b%_.txt');

    await backend.remove('a');
    await backend.remove('never-there');
    expect(await names(backend, '')).toEqual(['a-b folder', 'a0 file']);
  });

  test('gives an error for each bad path and the bytes of the rest', async () => {
    const backend = create();
    await backend.write('a/b', bytes(''));
    const [missing, empty, folder] = await backend.read(['gone', 'a/b', 'a']);
    expect(missing).toMatchObject({ code: 'ENOENT' });
    expect(empty).toHaveLength(0);
    expect(folder).toBeInstanceOf(Error);
    expect(await backend.stat(['gone', 'a/b', 'a'])).toMatchObject([
      { code: 'ENOENT' },
      { kind: 'file', size: 0 },
      { kind: 'folder' },
    ]);
    await expect(backend.list('gone')).rejects.toMatchObject({ code: 'ENOENT' });
  });

  test('never puts a file in place of a folder, or a folder in place of a file', async () => {
    const backend = create();
    await backend.write('a/b', bytes('kept'));
    await expect(backend.write('a', bytes('x'))).rejects.toBeInstanceOf(Error);
    await expect(backend.write('a/b/c', bytes('x'))).rejects.toBeInstanceOf(Error);
    expect(await text(backend, 'a/b')).toBe('kept');
  });

  test('changes the stamp on an edit of the same size, and keeps a script executable', async () => {
    const backend = create();
    await backend.write('run.sh', bytes('one'), { executable: true });
    const [before] = await backend.stat(['run.sh']);
    await backend.write('run.sh', bytes('two'));
    const [after] = await backend.stat(['run.sh']);
    expect(after).not.toEqual(before);
    expect(after).toMatchObject({
      size: 3,
      executable: expect.toSatisfy((executable) => executable || process.platform === 'win32'),
    });
  });

  test('refuses every path that leads out', async () => {
    const backend = create();
    const segments = fc.array(fc.constantFrom('a', 'b', '.'), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(segments, segments, async (before, after) => {
        const path = [...before, '..', ...after].join('/');
        await expect(backend.write(path, bytes('x'))).rejects.toMatchObject({
          code: 'path-outside',
        });
        await expect(backend.remove(path)).rejects.toMatchObject({ code: 'path-outside' });
        expect(await backend.read([path])).toMatchObject([{ code: 'path-outside' }]);
      }),
      { numRuns: 25 },
    );
  });
});
