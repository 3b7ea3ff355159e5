import type { Message } from '../messages/message.ts';
import type { SkillCopy } from '../skill/skill.ts';
import {
  faultOf,
  visibleBroken,
  visibleWinners,
  type LoadableCopy,
  type ResolvedStack,
} from '../stack/precedence.ts';
import { allKeys, changeBetween, type Change } from './file-changes.ts';

export interface WinnerChange {
  name: string;
  change: Change;
  before: LoadableCopy | null;
  after: SkillCopy | null;
  /** Why `after` does not load. Such a skill is still there, so it is changed and not removed. */
  fault?: Message | undefined;
}

const placeOf = ({ layer, folder }: SkillCopy): string => JSON.stringify([layer, folder]);

function winnersByName(stack: ResolvedStack): Map<string, LoadableCopy> {
  return new Map(visibleWinners(stack).map((copy) => [copy.name, copy]));
}

/** The names for which an agent would get another copy, or none. It reads no file. */
export function winnerChanges(before: ResolvedStack, after: ResolvedStack): WinnerChange[] {
  const [left, right] = [winnersByName(before), winnersByName(after)];
  const broken = visibleBroken(after);
  const byName = new Map(broken.map((copy) => [copy.name, copy]));
  // A copy whose name cannot be read goes by its folder's, which may differ.
  const byPlace = new Map(broken.map((copy) => [placeOf(copy), copy]));
  return allKeys(left, right).flatMap((name) => {
    const was = left.get(name);
    const now = right.get(name) ?? byName.get(name) ?? (was && byPlace.get(placeOf(was)));
    const change = changeBetween(was?.path, now?.path);
    const fault = now && faultOf(now);
    return change
      ? [{ name, change, before: was ?? null, after: now ?? null, ...(fault && { fault }) }]
      : [];
  });
}
