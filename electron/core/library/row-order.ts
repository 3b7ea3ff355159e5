import { nameOrder } from '../../../shared/name-order.ts';
import type { Resolution } from '../../../shared/stack/precedence.ts';
import type { UseCounts } from '../../../shared/usage/usage.ts';
import { countEntries } from './token-cost.ts';

export const ROW_SORTS = ['name', 'uses', 'last-use', 'tokens'] as const;

export interface RowSort {
  by: (typeof ROW_SORTS)[number];
  descending: boolean;
}

/** Lowest first. Rows with the same figure go by name. */
export interface RowOrder {
  figureOf: ((resolution: Resolution) => number) | 'name';
  descending: boolean;
}

export async function orderFor(
  { by, descending }: RowSort,
  resolutions: readonly Resolution[],
  usage: ReadonlyMap<string, UseCounts> | null,
): Promise<RowOrder> {
  switch (by) {
    case 'name':
      return { descending, figureOf: 'name' };
    case 'uses':
      return { descending, figureOf: ({ name }) => usage?.get(name)?.uses ?? 0 };
    case 'last-use':
      return { descending, figureOf: ({ name }) => usage?.get(name)?.lastUsed ?? 0 };
    case 'tokens':
      return { descending, figureOf: await countEntries(resolutions) };
  }
}

/** `byName` is every row, in the order of the names, so no text is compared here. */
export function inOrder(
  found: readonly Resolution[],
  byName: readonly Resolution[],
  { figureOf, descending }: RowOrder,
): Resolution[] {
  const wanted = found === byName ? null : new Set(found);
  const rows = byName.filter((row) => wanted?.has(row) ?? true);
  if (figureOf === 'name') return descending ? rows.reverse() : rows;
  const sign = descending ? -1 : 1;
  return rows
    .map((row) => ({ row, figure: sign * figureOf(row) }))
    .sort((left, right) => left.figure - right.figure)
    .map(({ row }) => row);
}

/** Sorts names as a reader of the language expects, once for each view. Without one, they stay by code unit. */
export function createNameOrder(): (
  rows: readonly Resolution[],
  locale: string | undefined,
) => readonly Resolution[] {
  const known = new WeakMap<readonly Resolution[], { locale: string; sorted: Resolution[] }>();
  return (rows, locale) => {
    if (locale === undefined) return rows;
    const last = known.get(rows);
    if (last?.locale === locale) return last.sorted;
    const compare = nameOrder(locale);
    const sorted = rows.toSorted((left, right) => compare(left.name, right.name));
    known.set(rows, { locale, sorted });
    return sorted;
  };
}
