import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api, type Outputs } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';

export type Draft = Outputs['editor']['begin'][number];

/** One skill's unsaved files. They are copied to the core as they change, to survive a crash. */
export interface DraftStore {
  all: () => ReadonlyMap<string, Draft>;
  /** Null drops the file's draft. */
  set: (file: string, draft: Draft | null) => void;
  /** Resolves once the core has everything typed so far. */
  flush: () => Promise<void>;
  subscribe: (listener: () => void) => () => void;
}

/** The most typing that a crash can cost. */
const KEEP_EVERY_MS = 400;

function createDraftStore(path: string, restored: readonly Draft[]): DraftStore {
  let drafts = new Map(restored.map((draft) => [draft.file, draft]));
  const unsent = new Set<string>();
  const listeners = new Set<() => void>();
  let timer: number | undefined;
  let sending = Promise.resolve();

  async function send(): Promise<void> {
    const files = [...unsent];
    unsent.clear();
    try {
      for (const file of files) {
        const draft = drafts.get(file);
        await (draft
          ? api.editor.keepDraft({ path, ...draft })
          : api.editor.discardDraft({ path, file }));
      }
    } catch (error) {
      for (const file of files) unsent.add(file);
      notifyError(error);
    }
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    return (sending = sending.then(send));
  }

  return {
    flush,
    all: () => drafts,
    set(file, draft) {
      drafts = new Map(drafts);
      if (draft) drafts.set(file, draft);
      else drafts.delete(file);
      unsent.add(file);
      timer ??= window.setTimeout(() => void flush(), KEEP_EVERY_MS);
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function useDrafts(
  path: string,
  restored: readonly Draft[],
): [ReadonlyMap<string, Draft>, DraftStore] {
  const [store] = useState(() => createDraftStore(path, restored));
  useEffect(() => () => void store.flush(), [store]);
  useWindowEvent('beforeunload', () => void store.flush());
  return [useSyncExternalStore(store.subscribe, store.all), store];
}
