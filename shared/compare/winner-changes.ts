import { visibilityCheck, type LoadableCopy, type Resolution } from '../stack/precedence.ts';
import type { Visibility } from '../stack/stack.ts';
import { allKeys, changeBetween, type Change } from './file-changes.ts';

export interface ResolvedStack {
  stack: Visibility;
  resolutions: readonly Resolution[];
}

export interface WinnerChange {
  name: string;
  change: Change;
  before: LoadableCopy | null;
  after: LoadableCopy | null;
}

/** What an agent gets from the stack, by name. */
export function visibleWinners({ stack, resolutions }: ResolvedStack): Map<string, LoadableCopy> {
  const hiddenBy = visibilityCheck(stack);
  return new Map(
    resolutions.flatMap(({ name, winner }) => (winner && !hiddenBy(name) ? [[name, winner]] : [])),
  );
}

/** The names for which an agent would get another copy, or none. It reads no file. */
export function winnerChanges(before: ResolvedStack, after: ResolvedStack): WinnerChange[] {
  const [left, right] = [visibleWinners(before), visibleWinners(after)];
  return allKeys(left, right).flatMap((name) => {
    const [was, now] = [left.get(name), right.get(name)];
    const change = changeBetween(was?.path, now?.path);
    return change ? [{ name, change, before: was ?? null, after: now ?? null }] : [];
  });
}
