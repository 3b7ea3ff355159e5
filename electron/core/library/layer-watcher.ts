import { realpathSync, statSync, unwatchFile, watchFile, type Stats } from 'node:fs';
import { sep } from 'node:path';
import type { AsyncSubscription, Event } from '@parcel/watcher';
import { asError, attempt } from '../backends/results.ts';
import type { Scan } from '../loaders/scanner.ts';
import { pathWithin } from '../storage/paths.ts';
import { serialJob } from './serial-job.ts';

/** These can hold more folders than the system has watches. */
const IGNORED = ['**/.*/**', '**/node_modules/**', '**/__pycache__/**', '**/site-packages/**'];
const POLL_MS = 1000;

export interface WatcherHooks {
  /** An event only means "look again": at these paths in the layer or, without them, everywhere. */
  lookAgain(changed?: string[]): void;
  onHealth(failure: Error | null): void;
}

export interface LayerWatcher {
  /** Watches the layer and what its links lead to. Call it after each scan. */
  update(linked: Scan['linked']): Promise<void>;
  close(): Promise<void>;
}

function isNewFolder({ type, path }: Event): boolean {
  return type === 'create' && attempt(() => statSync(path).isDirectory()) === true;
}

export function createLayerWatcher(root: string, hooks: WatcherHooks): LayerWatcher {
  const subscriptions = new Map<string, AsyncSubscription | Error>();
  /** Subscriptions to make again: a folder moved in is not watched inside, a replaced one not at all. */
  const outdated = new Set<string>();
  let wanted: Scan['linked'] | null = null;
  let polledFiles = new Set<string>();

  const onLinkedFile = (): void => hooks.lookAgain();

  // The native watcher cannot report its own root appearing, or a link to it being redirected.
  function onRoot(now: Stats, before: Stats): void {
    if (
      now.ino === before.ino &&
      now.birthtimeMs === before.birthtimeMs &&
      now.mode === before.mode
    )
      return;
    for (const folder of subscriptions.keys()) outdated.add(folder);
    hooks.lookAgain();
  }

  function onEvents(folder: string, isRoot: boolean, error: Error | null, events: Event[]): void {
    if (error || events.some(isNewFolder)) outdated.add(folder);
    if (error || !isRoot) return hooks.lookAgain();
    hooks.lookAgain(events.map(({ path }) => pathWithin(folder, path) ?? ''));
  }

  async function subscribe(folder: string, isRoot: boolean): Promise<AsyncSubscription> {
    const watcher = await import('@parcel/watcher');
    return watcher.subscribe(folder, (error, events) => onEvents(folder, isRoot, error, events), {
      ignore: IGNORED,
    });
  }

  const reconcile = serialJob(async () => {
    // The native watcher refuses a root that is a link.
    const realRoot = attempt(() => realpathSync.native(`${root}${sep}`));
    const folders = new Set(
      wanted && typeof realRoot === 'string' ? [realRoot, ...wanted.folders] : [],
    );
    for (const [folder, subscription] of subscriptions) {
      if (!outdated.delete(folder) && folders.has(folder)) continue;
      subscriptions.delete(folder);
      // It fails when the folder is gone, and then there is nothing left to stop.
      if (!(subscription instanceof Error)) await subscription.unsubscribe().catch(asError);
    }
    const added = [...folders].filter((folder) => !subscriptions.has(folder));
    for (const folder of added) {
      subscriptions.set(folder, await subscribe(folder, folder === realRoot).catch(asError));
    }
    if (!wanted) return;
    hooks.onHealth(
      [...subscriptions.values()].find((subscription) => subscription instanceof Error) ?? null,
    );
    // Something may have changed between the scan and the start of the watch.
    if (added.length > 0) hooks.lookAgain();
  });

  function poll(files: Set<string>): void {
    for (const file of polledFiles.difference(files)) unwatchFile(file, onLinkedFile);
    for (const file of files.difference(polledFiles))
      watchFile(file, { interval: POLL_MS }, onLinkedFile);
    polledFiles = files;
  }

  watchFile(root, { interval: POLL_MS }, onRoot);
  return {
    update(linked) {
      wanted = linked;
      poll(new Set(linked.files));
      return reconcile();
    },
    close() {
      wanted = null;
      unwatchFile(root, onRoot);
      poll(new Set());
      return reconcile();
    },
  };
}
