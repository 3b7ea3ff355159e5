import type { AgentRules } from './agent-rules.ts';
import { demote, isShown, type AgentEntry, type AgentView } from './agent-view.ts';

export interface Contender {
  entry: AgentEntry;
  rank: number;
  /** Steps up from the project to the folder that holds it. */
  distance: number;
  hash: string | undefined;
}

const TWINS = 'For now their SKILL.md files are identical.';
const KEEP_ONE = 'Keep one copy, or give each its own name.';

function whyUndecided({ clash, name }: AgentRules, count: number): string {
  const copies = `${count} copies have this name.`;
  if (clash === 'race')
    return `${copies} ${name} takes whichever it happens to read last, which changes from run to run.`;
  return `${copies} Which of them ${name} takes is not known.`;
}

function listAll(rules: AgentRules, entries: readonly AgentEntry[]): AgentEntry[] {
  const shown = entries.filter(isShown);
  if (shown.length < 2) return [];
  const message = `${shown.length} copies have this name. ${rules.name} lists them all, and typing $ and the name then attaches none.`;
  for (const entry of shown)
    entry.remarks = [{ code: 'listed-twice', message, fix: KEEP_ONE }, ...entry.remarks];
  return shown;
}

/** Returns the copies among which there is no set winner, if any. */
function pickWinner(rules: AgentRules, contenders: readonly Contender[]): AgentEntry[] {
  const compare = (left: Contender, right: Contender): number =>
    rules.clash === 'ranked' ? right.rank - left.rank || left.distance - right.distance : 0;
  const sorted = contenders.toSorted(compare);
  // A copy that may not load at all can beat nothing for sure, so the best sure one stays in.
  const best = sorted.find(({ entry }) => entry.status !== 'unknown');
  if (!best) return [];
  const open = sorted.filter((other) => compare(other, best) <= 0);
  const { path } = best.entry;
  const isTwin = ({ hash }: Contender): boolean => hash !== undefined && hash === best.hash;

  for (const loser of sorted.slice(open.length)) {
    const harmless = isTwin(loser);
    const message = `${rules.name} prefers the copy at ${path}.${harmless ? ` ${TWINS}` : ''}`;
    const fix = 'To have this one listed, rename it or remove the other.';
    demote(loser.entry, 'overridden', { code: 'overridden', message, fix, path, harmless });
  }
  if (open.length < 2) return [];
  const harmless = open.every(isTwin);
  const message = `${whyUndecided(rules, open.length)}${harmless ? ` ${TWINS}` : ''}`;
  const reason = { code: 'ambiguous', message, fix: KEEP_ONE, harmless };
  for (const { entry } of open) {
    // The description stays: it is what the model sees when this copy is the one taken.
    if (entry.status !== 'unknown')
      Object.assign(entry, { status: 'ambiguous', remarks: [reason, ...entry.remarks] });
  }
  return open.map(({ entry }) => entry);
}

/** Decides between copies of one name, changing the losers' status. */
export function settleClashes(
  rules: AgentRules,
  contenders: readonly Contender[],
): AgentView['ambiguous'] {
  const loaded = contenders.filter(
    ({ entry }) => entry.status !== 'rejected' && entry.status !== 'not-found',
  );
  return [...Map.groupBy(loaded, ({ entry }) => entry.name)].flatMap(([name, same]) => {
    if (same.length < 2) return [];
    const open =
      rules.clash === 'all-listed'
        ? listAll(
            rules,
            same.map(({ entry }) => entry),
          )
        : pickWinner(rules, same);
    return open.length > 0 ? [{ name, paths: open.map(({ path }) => path) }] : [];
  });
}
