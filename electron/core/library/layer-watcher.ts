import { realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { AsyncSubscription, Event } from '@parcel/watcher';
import { asError, attempt } from '../backends/index.ts';
import type { Scan } from '../loaders/index.ts';
import { pathWithin } from '../storage/index.ts';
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
  update(scan: Scan): Promise<void>;
  close(): Promise<void>;
}

function isNewFolder({ type, path }: Event): boolean {
  return type === 'create' && attempt(() => statSync(path).isDirectory()) === true;
}

/** Differs when a folder is replaced, or a file replaced or edited. Empty when nothing is there. */
function identityOf(path: string): string {
  const stats = attempt(() => statSync(path));
  if (stats instanceof Error) return '';
  return `${stats.ino}:${stats.mode}:${stats.isDirectory() ? stats.birthtimeMs : stats.ctimeMs}`;
}

export function createLayerWatcher(root: string, hooks: WatcherHooks): LayerWatcher {
  const subscriptions = new Map<string, AsyncSubscription | Error>();
  /** Subscriptions to make again: a folder moved in is not watched inside, a replaced one not at all. */
  const outdated = new Set<string>();
  let wanted: Scan['linked'] | null = null;
  /** The native watcher reports neither its own root coming back nor an edit behind a linked file. */
  let polled = new Map([[root, identityOf(root)]]);

  function poll(): void {
    const now = new Map([...polled.keys()].map((path) => [path, identityOf(path)]));
    if (now.get(root) !== polled.get(root))
      for (const folder of subscriptions.keys()) outdated.add(folder);
    if ([...now].some(([path, identity]) => identity !== polled.get(path))) hooks.lookAgain();
    polled = now;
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

  const polling = setInterval(poll, POLL_MS);
  return {
    update({ linked, problems }) {
      wanted = linked;
      // What the scan saw counts, as the folder may be back before the next poll.
      if (problems.some(({ code }) => code === 'layer-missing')) polled.set(root, '');
      polled = new Map([root, ...linked.files].map((path) => [path, polled.get(path) ?? '']));
      return reconcile();
    },
    close() {
      wanted = null;
      clearInterval(polling);
      return reconcile();
    },
  };
}
