import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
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
  /** Flushes, and then takes on what an Undo, a rename or another window did to the core's drafts. */
  sync: () => Promise<void>;
  /** Throws away one file's draft, or else all, and gives the handle for Undo. */
  discard: (file?: string) => Promise<{ undo: string }>;
  subscribe: (listener: () => void) => () => void;
}

/** The most typing that a crash can cost. */
const KEEP_EVERY_MS = 400;

const byFile = (drafts: readonly Draft[]): Map<string, Draft> =>
  new Map(drafts.map((draft) => [draft.file, draft]));

function createDraftStore(path: string, restored: readonly Draft[]): DraftStore {
  let drafts = byFile(restored);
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

  function show(next: Map<string, Draft>): void {
    drafts = next;
    for (const listener of listeners) listener();
  }

  async function receive(): Promise<void> {
    const kept = await api.editor.draftsOf({ path });
    // Nothing is sent meanwhile, so `unsent` has every file of which this page has newer text.
    const next = [
      ...kept.filter(({ file }) => !unsent.has(file)),
      ...[...drafts.values()].filter(({ file }) => unsent.has(file)),
    ];
    const isShown = ({ file, text, baseHash }: Draft): boolean =>
      drafts.get(file)?.text === text && drafts.get(file)?.baseHash === baseHash;
    if (next.length !== drafts.size || !next.every(isShown)) show(byFile(next));
  }

  const sync = (): Promise<void> => (sending = sending.then(send).then(receive).catch(notifyError));

  return {
    flush,
    sync,
    async discard(file) {
      await flush();
      const done = await api.editor.discardDrafts({ path, file });
      await sync();
      return done;
    },
    all: () => drafts,
    set(file, draft) {
      const next = new Map(drafts);
      if (draft) next.set(file, draft);
      else next.delete(file);
      unsent.add(file);
      timer ??= window.setTimeout(() => void flush(), KEEP_EVERY_MS);
      show(next);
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
  // Whatever the user turns to next, such as an Undo or another window, finds all that was typed.
  useWindowEvent('focusout', () => void store.flush());
  useQuery({
    queryKey: ['editor-drafts', path],
    queryFn: () => store.sync().then(() => null),
    gcTime: 0,
    meta: { follows: ['drafts'] },
  });
  return [useSyncExternalStore(store.subscribe, store.all), store];
}
