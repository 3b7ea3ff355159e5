import type { GetICUArgs } from '@schummar/icu-type-parser';
import { Children, type ReactNode } from 'react';
import { describeDollars, describeSize } from '../../shared/messages/amounts.ts';
import { createFormats } from '../../shared/messages/formats.ts';
import { listAll } from '../../shared/messages/list-all.ts';
import { sentences, verbatim, type ValuesArgument } from '../../shared/messages/message.ts';
import { PAGE_ENGLISH, type PageEnglish, type TextId } from '../../shared/messages/page-english.ts';
import { createWording, type Wording } from '../../shared/messages/say.ts';
import { nameOrder, sortWithinGroups } from '../../shared/name-order.ts';
import { pageTranslation } from '../client/page-translation.ts';

export type { TextId };

/** The page's language, to hand to code in shared/ that words something. */
const wording: Wording = createWording(pageTranslation());

export const { locale, say } = wording;

type ValuesOf<Id extends TextId, Value> = Id extends unknown
  ? GetICUArgs<
      PageEnglish[Id],
      { ICUArgument: Value; ICUNumberArgument: number; ICUDateArgument: number }
    >
  : never;

const formatOf = createFormats(pageTranslation(), (id) => PAGE_ENGLISH[id as TextId]);

/** One of the screens' own texts, in the page's language. What the core says goes through `say`. */
export function t<Id extends TextId>(
  id: Id,
  ...[values]: ValuesArgument<ValuesOf<Id, string | number>>
): string {
  return String(formatOf(id)(values ?? {}));
}

/** The same for a text that has elements among its values, such as a link or a name in bold. */
export function rich<Id extends TextId>(id: Id, values: ValuesOf<Id, ReactNode>): ReactNode {
  return Children.toArray(formatOf(id)(values as Record<string, ReactNode>) as ReactNode);
}

export function formatNumber(number: number, options?: Intl.NumberFormatOptions): string {
  return number.toLocaleString(locale, options);
}

export function formatSize(bytes: number): string {
  return say(describeSize(bytes));
}

export function formatDollars(dollars: number): string {
  return say(describeDollars(dollars));
}

export const compareNames = nameOrder(locale);

/** In the language's order. With `groupOf`, groups keep their order and each is sorted apart. */
export function sortByName<Item>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  groupOf?: (item: Item) => unknown,
): Item[] {
  return sortWithinGroups(items, compareNames, nameOf, groupOf);
}

/** `a, b, c`, with the language's own commas. */
export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(locale, { style: 'narrow' }).format(items);
}

/** `a, b and c`, for a list inside a sentence. */
export function formatAll(items: Iterable<string>): string {
  return listAll(items, locale);
}

/** Whole sentences, one after the other. Not every language puts a space between them. */
export function joinSentences(texts: readonly (string | false | null | undefined)[]): string {
  return say(sentences(...texts.map((text) => (text ? verbatim(text) : undefined))));
}
