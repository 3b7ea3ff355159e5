import { useCallback, useRef, useState } from 'react';
import { api } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';
import type { RowQuery } from './use-rows.ts';

export interface Checks {
  names: ReadonlySet<string>;
  toggle: (name: string, range: boolean) => void;
  all: () => void;
  clear: () => void;
}

const NONE: ReadonlySet<string> = new Set();

/** The rows ticked for a bulk action. A new search clears them, so that nothing unseen is acted on. */
export function useChecks(search: RowQuery): Checks {
  const [ticked, setTicked] = useState({ search, names: NONE });
  const anchor = useRef<string>(null);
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
    names: ticked.search === search ? ticked.names : NONE,
    toggle,
    all: () =>
      void api.library.names(search).then((listed) => change(() => new Set(listed)), notifyError),
    clear: () => change(() => NONE),
  };
}
