import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '../client/api.ts';
import { createDraftStore, type Draft, type DraftStore } from './draft-store.ts';

export function useDrafts(
  path: string,
  restored: readonly Draft[],
): [ReadonlyMap<string, Draft>, DraftStore] {
  const [store] = useState(() => createDraftStore(api, localStorage, path, restored));
  useEffect(() => store.leave, [store]);
  useWindowEvent('beforeunload', (event) => {
    store.leave();
    const { trouble, rivals } = store.state();
    // A page at another address cannot read this one's storage.
    if (trouble || rivals.size > 0) event.preventDefault();
  });
  // Whatever the user turns to next, such as an Undo or another window, finds all that was typed.
  useWindowEvent('focusout', () => void store.flush());
  useQuery({
    queryKey: ['editor-drafts', path],
    queryFn: () => store.sync().then(() => null),
    gcTime: 0,
    meta: { follows: ['drafts'] },
  });
  return [useSyncExternalStore(store.subscribe, store.state).drafts, store];
}
