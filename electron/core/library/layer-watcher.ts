import { statSync } from 'node:fs';
import { attempt } from '../backends/index.ts';
import type { Scan } from '../loaders/index.ts';
import { realPathOf } from '../storage/index.ts';
import { watchFolder, type FolderWatch } from './watch-folder.ts';

const POLL_MS = 1000;
const MISSING = '';

export interface WatcherHooks {
  /** An event only means "look again": at these paths in the layer or, without them, everywhere. */
  lookAgain(changed?: string[]): void;
  onHealth(failure: Error | null): void;
}

export interface LayerWatcher {
  /** Watches the layer and what its links lead to. Call it after each scan. */
  update(scan: Scan): Promise<void>;
  close(): void;
}

/** The layer's folder, or a link's destination. */
interface Target {
  /** What was at the path when we began to follow it. */
  identity: string;
  watch?: FolderWatch;
  failure?: Error;
}

/** Differs when a folder is replaced, or a file replaced or edited. */
function identityOf(path: string): string {
  const stats = attempt(() => statSync(path));
  if (stats instanceof Error) return MISSING;
  return `${stats.ino}:${stats.mode}:${stats.isDirectory() ? stats.birthtimeMs : stats.ctimeMs}`;
}

export function createLayerWatcher(root: string, hooks: WatcherHooks): LayerWatcher {
  const targets = new Map<string, Target>();

  function drop(path: string): void {
    targets.get(path)?.watch?.close();
    targets.delete(path);
  }

  function follow(path: string): Target {
    const target: Target = { identity: identityOf(path) };
    if (target.identity === MISSING) return target;
    if (attempt(() => statSync(path).isDirectory()) !== true) {
      // The file may have changed since the scan. A folder's watch reports that itself.
      hooks.lookAgain();
      return target;
    }
    target.watch = watchFolder(realPathOf(path), {
      onChange: (changed) => hooks.lookAgain(path === root ? changed : undefined),
      onEnd(failure) {
        if (failure) {
          target.failure = failure;
          hooks.onHealth(failure);
        } else target.identity = MISSING;
      },
    });
    return target;
  }

  /** No watch reports its own folder coming back, or an edit behind a linked file. */
  function poll(): void {
    const stale = [...targets].filter(([path, { identity }]) => identity !== identityOf(path));
    for (const [path] of stale) drop(path);
    if (stale.length > 0) hooks.lookAgain();
  }

  const polling = setInterval(poll, POLL_MS);
  return {
    async update({ linked, problems }) {
      const missing = problems
        .filter(({ code }) => code === 'layer-missing' || code === 'dangling-link')
        .map(({ path }) => path);
      const wanted = new Set([root, ...linked.folders, ...linked.files, ...missing]);
      for (const [path, target] of targets) {
        // A watch that the system refused is tried again after each scan.
        if (!wanted.has(path) || target.failure) drop(path);
        // What the scan saw counts, as the folder may be back before the next poll.
        else if (missing.includes(path)) target.identity = MISSING;
      }
      for (const path of wanted) if (!targets.has(path)) targets.set(path, follow(path));
      const followed = [...targets];
      await Promise.all(followed.flatMap(([, { watch }]) => watch?.ready ?? []));
      // If a later update has replaced a watch, that update reports how it went.
      if (followed.every(([path, target]) => targets.get(path) === target && !target.failure))
        hooks.onHealth(null);
    },
    close() {
      clearInterval(polling);
      for (const path of targets.keys()) drop(path);
    },
  };
}
