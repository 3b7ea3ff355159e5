import { useQuery } from '@tanstack/react-query';
import { useCallback, useMemo, useRef, useState } from 'react';
import { api, orpc } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';
import { topicsOf, type RowQuery } from './use-rows.ts';

export interface Checks {
  names: ReadonlySet<string>;
  toggle: (name: string, range: boolean) => void;
  all: () => void;
  clear: () => void;
}

const NONE: ReadonlySet<string> = new Set();

/** The rows ticked for a bulk action. A row counts only while it is listed, and a new search clears them all. */
export function useChecks(search: RowQuery): Checks {
  const [ticked, setTicked] = useState({ search, names: NONE });
  const anchor = useRef<string>(null);
  const chosen = ticked.search === search ? ticked.names : NONE;
  const stillListed = useQuery(
    orpc.library.names.queryOptions({
      input: search,
      enabled: chosen.size > 0,
      gcTime: 0,
      meta: { first: true, follows: topicsOf(search) },
    }),
  );
  const shown = useMemo(
    () => (stillListed.data ? chosen.intersection(new Set(stillListed.data)) : chosen),
    [chosen, stillListed.data],
  );
  const change = useCallback(
    (next: (names: ReadonlySet<string>) => ReadonlySet<string>) =>
      setTicked((old) => ({ search, names: next(old.search === search ? old.names : NONE) })),
    [search],
  );

  const toggle = useCallback(
    (name: string, range: boolean) => {
      const from = anchor.current;
      anchor.current = name;
      if (!range || from === null)
        return change((names) => names.symmetricDifference(new Set([name])));
      // The rows between may never have been on screen.
      api.library.names(search).then((listed) => {
        const ends = [listed.indexOf(from), listed.indexOf(name)].filter((index) => index >= 0);
        change((names) =>
          names.union(new Set(listed.slice(Math.min(...ends), Math.max(...ends) + 1))),
        );
      }, notifyError);
    },
    [change, search],
  );

  return {
    names: shown,
    toggle,
    all: () =>
      void api.library.names(search).then((listed) => change(() => new Set(listed)), notifyError),
    clear: () => change(() => NONE),
  };
}
