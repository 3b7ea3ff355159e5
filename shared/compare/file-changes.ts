import { compareText } from '../stack/precedence.ts';

export type Change = 'added' | 'removed' | 'changed';

export interface FileChange {
  path: string;
  change: Change;
}

/** A skill's files: the fingerprint of each by its path. */
export type Fingerprints = ReadonlyMap<string, string>;

export function allKeys(...maps: ReadonlyMap<string, unknown>[]): string[] {
  return [...new Set(maps.flatMap((map) => [...map.keys()]))].sort(compareText);
}

export function changeBetween(before: unknown, after: unknown): Change | null {
  if (before === after) return null;
  if (before === undefined) return 'added';
  return after === undefined ? 'removed' : 'changed';
}

export function compareFiles(before: Fingerprints, after: Fingerprints): FileChange[] {
  return allKeys(before, after).flatMap((path) => {
    const change = changeBetween(before.get(path), after.get(path));
    return change ? [{ path, change }] : [];
  });
}

export function countChanges(changes: readonly { change: Change }[]): Record<Change, number> {
  const counts = { added: 0, removed: 0, changed: 0 };
  for (const { change } of changes) counts[change]++;
  return counts;
}
