import {
  countChanges,
  type Change,
  type FileChange,
} from '../../../shared/compare/file-changes.ts';
import type { Message } from '../../../shared/messages/message.ts';

/** A screen gets this many rows and a count of the rest. Reports and the command have them all. */
export const ROWS_SENT = 300;

interface Side {
  layer: string;
  path: string;
  tokens?: number | undefined;
}

export interface ChangeRow {
  name: string;
  change: Change;
  before: Side | null;
  after: Side | null;
  files?: FileChange[] | undefined;
  /** Why the skill does not load afterwards. */
  fault?: Message | undefined;
}

export interface ChangeList {
  counts: Record<Change, number>;
  rows: ChangeRow[];
}

const ORDER: Change[] = ['changed', 'removed', 'added'];

/** A changed winner is the easiest to miss, so those come first. */
export function changeList(changes: readonly ChangeRow[]): ChangeList {
  const brief = (side: Side | null): Side | null =>
    side && { layer: side.layer, path: side.path, tokens: side.tokens };
  const rows = changes
    .toSorted((left, right) => ORDER.indexOf(left.change) - ORDER.indexOf(right.change))
    .slice(0, ROWS_SENT)
    .map((row) => ({ ...row, before: brief(row.before), after: brief(row.after) }));
  return { counts: countChanges(changes), rows };
}
