import { randomUUID } from 'node:crypto';
import { checkPath, lastSegment, parentPath } from './backend-path.ts';
import type { Backend, FileInfo } from './backend.ts';
import { attempt, fileError } from './results.ts';

interface MemoryFile {
  bytes: Uint8Array;
  stamp: string;
  executable: boolean;
}
type MemoryFolder = Map<string, MemoryFile | MemoryFolder>;

function describe(node: MemoryFile | MemoryFolder): FileInfo {
  return node instanceof Map
    ? { kind: 'folder', size: 0, stamp: '', executable: false }
    : { kind: 'file', size: node.bytes.length, stamp: node.stamp, executable: node.executable };
}

/** Skills with no folder: drafts, a chat's temporary skills, or a program's own. */
export function createMemoryBackend(
  name: string,
  files: Record<string, string | Uint8Array> = {},
): Backend {
  const root: MemoryFolder = new Map();
  const locate = (path: string): string =>
    `memory://${encodeURIComponent(name)}/${checkPath(path)}`;
  const segments = (path: string): string[] => (checkPath(path) === '' ? [] : path.split('/'));

  function find(path: string): MemoryFile | MemoryFolder {
    let node: MemoryFile | MemoryFolder | undefined = root;
    for (const segment of segments(path))
      node = node instanceof Map ? node.get(segment) : undefined;
    if (!node) throw fileError('ENOENT', locate(path));
    return node;
  }

  function put(path: string, bytes: Uint8Array, executable?: boolean): void {
    let folder = root;
    for (const segment of segments(path).slice(0, -1)) {
      const next = folder.get(segment) ?? new Map();
      if (!(next instanceof Map)) throw fileError('ENOTDIR', locate(path));
      folder.set(segment, next);
      folder = next;
    }
    const old = path === '' ? root : folder.get(lastSegment(path));
    if (old instanceof Map) throw fileError('EISDIR', locate(path));
    folder.set(lastSegment(path), {
      bytes: new Uint8Array(bytes),
      stamp: randomUUID(),
      executable: executable ?? old?.executable ?? false,
    });
  }

  function readFile(path: string): Uint8Array {
    const node = find(path);
    if (node instanceof Map) throw fileError('EISDIR', locate(path));
    return new Uint8Array(node.bytes);
  }

  for (const [path, content] of Object.entries(files)) {
    put(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
  }

  return {
    locate,
    async list(path) {
      const folder = find(path);
      if (!(folder instanceof Map)) throw fileError('ENOTDIR', locate(path));
      return [...folder].map(([entry, node]) => ({ name: entry, kind: describe(node).kind }));
    },
    stat: async (paths) => paths.map((path) => attempt(() => describe(find(path)))),
    read: async (paths) => paths.map((path) => attempt(() => readFile(path))),
    write: async (path, bytes, options) => put(path, bytes, options?.executable),
    async remove(path) {
      if (checkPath(path) === '') return root.clear();
      const folder = attempt(() => find(parentPath(path)));
      if (folder instanceof Map) folder.delete(lastSegment(path));
    },
  };
}
