import { visibleWinners, type LoadableCopy, type ResolvedStack } from '../stack/precedence.ts';
import { allKeys, changeBetween, type Change } from './file-changes.ts';

export interface WinnerChange {
  name: string;
  change: Change;
  before: LoadableCopy | null;
  after: LoadableCopy | null;
}

function winnersByName(stack: ResolvedStack): Map<string, LoadableCopy> {
  return new Map(visibleWinners(stack).map((copy) => [copy.name, copy]));
}

/** The names for which an agent would get another copy, or none. It reads no file. */
export function winnerChanges(before: ResolvedStack, after: ResolvedStack): WinnerChange[] {
  const [left, right] = [winnersByName(before), winnersByName(after)];
  return allKeys(left, right).flatMap((name) => {
    const [was, now] = [left.get(name), right.get(name)];
    const change = changeBetween(was?.path, now?.path);
    return change ? [{ name, change, before: was ?? null, after: now ?? null }] : [];
  });
}
