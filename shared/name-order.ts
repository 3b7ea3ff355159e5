import { compareText } from './stack/precedence.ts';

export type CompareNames = (left: string, right: string) => number;

/** The order that a reader of the language expects. Without a language it is by code unit, as in JSON. */
export function nameOrder(locale: string | undefined): CompareNames {
  return locale === undefined ? compareText : new Intl.Collator(locale, { numeric: true }).compare;
}

/** Groups stay in the order in which they first come, and each is sorted by name. */
export function sortWithinGroups<Item>(
  items: Iterable<Item>,
  compare: CompareNames,
  nameOf: (item: Item) => string,
  groupOf: (item: Item) => unknown = () => null,
): Item[] {
  return [...Map.groupBy(items, groupOf).values()].flatMap((group) =>
    group.sort((left, right) => compare(nameOf(left), nameOf(right))),
  );
}
