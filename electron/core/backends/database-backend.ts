import type { Database } from 'better-sqlite3';
import { checkPath, parentPath } from './backend-path.ts';
import type { Backend, Entry, FileInfo } from './backend.ts';
import { attempt, fileError } from './results.ts';

/** Bounds that hold exactly the paths under a folder: `0` is the character after `/`. */
function rangeUnder(folder: string): [from: string, to: string] {
  return folder === '' ? ['', '\u{10FFFF}'] : [`${folder}/`, `${folder}0`];
}

/** Null for a location that is not in data.db. */
export function parseDatabaseLocation(location: string): { layer: string; path: string } | null {
  const [, layer, path = ''] = /^database:\/\/([^/]*)\/(.*)$/s.exec(location) ?? [];
  return layer === undefined ? null : { layer: decodeURIComponent(layer), path };
}

/** A layer kept in data.db. Its folders exist only through the files in them. */
export function createDatabaseBackend(database: () => Database, layer: string): Backend {
  const locate = (path: string): string =>
    `database://${encodeURIComponent(layer)}/${checkPath(path)}`;

  function pathsUnder(folder: string): string[] {
    return database()
      .prepare<string[], string>(
        'SELECT path FROM layer_files WHERE layer = ? AND path >= ? AND path < ?',
      )
      .pluck()
      .all(layer, ...rangeUnder(folder));
  }

  function find(path: string): FileInfo | undefined {
    const file = database()
      .prepare<string[], { size: number; stamp: string; executable: number }>(
        'SELECT length(bytes) AS size, stamp, executable FROM layer_files WHERE layer = ? AND path = ?',
      )
      .get(layer, checkPath(path));
    if (file) return { ...file, kind: 'file', executable: file.executable === 1 };
    if (path !== '' && pathsUnder(path).length === 0) return undefined;
    return { kind: 'folder', size: 0, stamp: '', executable: false };
  }

  function readFile(path: string): Uint8Array | Error {
    const bytes = database()
      .prepare<string[], Uint8Array>('SELECT bytes FROM layer_files WHERE layer = ? AND path = ?')
      .pluck()
      .get(layer, checkPath(path));
    return bytes ?? fileError(find(path) ? 'EISDIR' : 'ENOENT', locate(path));
  }

  return {
    locate,
    async list(folder) {
      const kind = find(folder)?.kind;
      if (kind !== 'folder') throw fileError(kind ? 'ENOTDIR' : 'ENOENT', locate(folder));
      const entries = new Map<string, Entry>();
      for (const path of pathsUnder(folder)) {
        const [name = '', deeper] = path.slice(rangeUnder(folder)[0].length).split('/', 2);
        entries.set(name, { name, kind: deeper === undefined ? 'file' : 'folder' });
      }
      return [...entries.values()];
    },
    stat: async (paths) =>
      paths.map((path) => attempt(() => find(path) ?? fileError('ENOENT', locate(path)))),
    read: async (paths) => paths.map((path) => attempt(() => readFile(path))),
    async write(path, bytes, options) {
      const old = find(path);
      if (old?.kind === 'folder') throw fileError('EISDIR', locate(path));
      for (let folder = parentPath(path); folder !== ''; folder = parentPath(folder)) {
        if (find(folder)?.kind === 'file') throw fileError('ENOTDIR', locate(path));
      }
      const executable = options?.executable ?? old?.executable ?? false;
      database()
        .prepare(
          'INSERT OR REPLACE INTO layer_files (layer, path, executable, stamp, bytes) VALUES (?, ?, ?, ?, ?)',
        )
        .run(layer, path, Number(executable), crypto.randomUUID(), bytes);
    },
    async move(path, target) {
      const to = parseDatabaseLocation(target);
      if (!to) throw fileError('EXDEV', target);
      if (!find(path)) throw fileError('ENOENT', locate(path));
      database()
        .prepare(
          `UPDATE layer_files SET layer = ?, path = ? || substr(path, length(?) + 1)
           WHERE layer = ? AND (path = ? OR (path >= ? AND path < ?))`,
        )
        .run(to.layer, checkPath(to.path), path, layer, path, ...rangeUnder(path));
    },
    async remove(path) {
      database()
        .prepare(
          'DELETE FROM layer_files WHERE layer = ? AND (path = ? OR (path >= ? AND path < ?))',
        )
        .run(layer, checkPath(path), ...rangeUnder(path));
    },
  };
}
