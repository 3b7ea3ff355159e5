import { useState } from 'react';
import { notifyError } from './notices.tsx';

/** Saves some fields of a query's data. Lay `unsaved` over the data, so that a click shows at once. */
export function usePatch<Patch extends object>(
  query: { refetch(): Promise<unknown> },
  save: (patch: Patch) => Promise<unknown>,
): { unsaved: Partial<Patch>; change: (patch: Patch) => void } {
  const [pending, setPending] = useState<Patch[]>([]);
  function change(patch: Patch): void {
    setPending((patches) => [...patches, patch]);
    void save(patch)
      .catch(notifyError)
      .then(() => query.refetch())
      .finally(() => setPending((patches) => patches.filter((other) => other !== patch)));
  }
  return {
    unsaved: pending.reduce<Partial<Patch>>((all, patch) => ({ ...all, ...patch }), {}),
    change,
  };
}
