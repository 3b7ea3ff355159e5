import fs from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode } from '../../../shared/errors.ts';
import { asError, childPath, lastSegment } from '../backends/index.ts';
import { isToolFolder } from '../skill-files/index.ts';
import { createPacer } from '../storage/index.ts';
import { serialJob } from './serial-job.ts';

// This uses Node's own watcher. @parcel/watcher stops for good when a folder vanishes while it
// starts, misses what is inside a folder that was moved in, and can crash the process on stopping.

/** Events come in bursts, which are reported together. */
const BURST_MS = 50;
/** Linux drops events without notice when its queue of 16,384 is full. */
const FLOOD = 8000;
/** A folder that is gone or cannot be read needs no watch. Its parent reports when that changes. */
const NOTHING_TO_WATCH = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'EPERM']);

export interface FolderWatchHooks {
  /** Paths within the folder. Without them, anything may have changed. */
  onChange(changed?: string[]): void;
  /** The watch has stopped: the system refused it or, without a failure, the folder went away. */
  onEnd(failure?: Error): void;
}

export interface FolderWatch {
  /** Resolves once everything in the folder is watched, or the watch has ended. */
  ready: Promise<void>;
  close(): void;
}

interface Watched {
  watcher: fs.FSWatcher;
  inner: Map<string, Watched>;
}

/** These can hold more folders than the system has watches. */
const isIgnored = (name: string): boolean => isToolFolder(name) || name === 'site-packages';

function stop(watched: Watched | undefined): void {
  watched?.watcher.close();
  watched?.inner.forEach(stop);
}

/**
 * Watches a real folder and all below it, without following links. macOS and Windows do that with
 * one watch, and Linux needs one for each folder. Node's own `recursive` there watches every file.
 */
export function watchFolder(root: string, hooks: FolderWatchHooks): FolderWatch {
  const recursive = process.platform === 'darwin' || process.platform === 'win32';
  const pace = createPacer();
  /** Holds the root's watch, under the name `''`. */
  const top = new Map<string, Watched>();
  let changed = new Set<string>();
  /** Where a folder may have come, gone or been replaced. */
  let renamed = new Set(['']);
  let eventCount = 0;
  let burst: NodeJS.Timeout | undefined;
  let isClosed = false;

  function close(): void {
    isClosed = true;
    clearTimeout(burst);
    top.forEach(stop);
  }

  function end(failure?: Error): void {
    if (isClosed) return;
    close();
    hooks.onEnd(failure);
  }

  function onEvent(folder: string, type: fs.WatchEventType, name: string | null): void {
    // An event about a watched folder itself comes under that folder's name.
    if (folder === '' && type === 'rename' && name === basename(root)) renamed.add('');
    // Windows gives no name when it has lost count, and a whole path when the root is deleted.
    const names = name === null || /^[\\/]/.test(name) ? [] : name.split(recursive ? /[\\/]/ : '/');
    const path = childPath(folder, names.join('/'));
    if (++eventCount > FLOOD) renamed.add('');
    else if (names.some(isIgnored) && !renamed.has('')) return;
    if (type === 'rename' && !recursive) renamed.add(path);
    changed.add(path);
    burst ??= setTimeout(() => void catchUp(), BURST_MS);
  }

  /** The folder is watched before it is listed, so that nothing made in between is missed. */
  async function add(path: string, siblings: Map<string, Watched>): Promise<void> {
    await pace();
    if (isClosed) return;
    const location = join(root, path);
    try {
      if (!fs.lstatSync(location, { throwIfNoEntry: false })?.isDirectory()) return;
      const watcher = fs.watch(location, { recursive }, (type, name) => onEvent(path, type, name));
      watcher.on('error', () => end());
      const inner = new Map<string, Watched>();
      siblings.set(lastSegment(path), { watcher, inner });
      for (const entry of recursive ? [] : fs.readdirSync(location, { withFileTypes: true }))
        if (!entry.isFile() && !isIgnored(entry.name))
          await add(childPath(path, entry.name), inner);
    } catch (error) {
      const code = errorCode(error) ?? '';
      if (path === '' ? code !== 'ENOENT' : !NOTHING_TO_WATCH.has(code)) end(asError(error));
    }
  }

  /** A watch follows its folder wherever that is moved, so the path gets new ones. */
  async function renew(path: string): Promise<void> {
    let siblings: Map<string, Watched> | undefined = top;
    for (const name of path === '' ? [] : ['', ...path.split('/').slice(0, -1)])
      siblings = siblings?.get(name)?.inner;
    if (!siblings) return;
    stop(siblings.get(lastSegment(path)));
    siblings.delete(lastSegment(path));
    await add(path, siblings);
  }

  const catchUp = serialJob(async () => {
    const [paths, moves] = [changed, renamed];
    [changed, renamed, eventCount, burst] = [new Set(), new Set(), 0, undefined];
    for (const path of moves.has('') ? [''] : moves) await renew(path);
    if (!isClosed) hooks.onChange(moves.has('') || paths.has('') ? undefined : [...paths]);
    if (top.size === 0) end();
  });

  return { ready: catchUp(), close };
}
