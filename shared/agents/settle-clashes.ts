import type { AgentRules } from './agent-rules.ts';
import { demote, isShown, type AgentEntry, type AgentView } from './agent-view.ts';

export interface Contender {
  entry: AgentEntry;
  rank: number;
  /** Steps up from the project to the folder that holds it. */
  distance: number;
}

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
  const open = sorted.filter((other) => compare(other, best) <= 0).map(({ entry }) => entry);
  const { path } = best.entry;

  for (const { entry } of sorted.slice(open.length)) {
    const message = `${rules.name} prefers the copy at ${path}.`;
    demote(entry, 'overridden', {
      code: 'overridden',
      message,
      fix: 'To have this one listed, rename it or remove the other.',
      path,
    });
  }
  if (open.length < 2) return [];
  for (const entry of open) {
    const reason = { code: 'ambiguous', message: whyUndecided(rules, open.length), fix: KEEP_ONE };
    // The description stays: it is what the model sees when this copy is the one taken.
    if (entry.status !== 'unknown')
      Object.assign(entry, { status: 'ambiguous', remarks: [reason, ...entry.remarks] });
  }
  return open;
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
