import { isDeepStrictEqual } from 'node:util';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An item of a list is known by its id if it has one, and otherwise by its value. */
const identityOf = (item: unknown): string =>
  JSON.stringify(isObject(item) && 'id' in item ? item.id : item);

const byIdentity = (list: readonly unknown[]): Map<string, unknown> =>
  new Map(list.map((item) => [identityOf(item), item]));

function reverseEach(
  before: ReadonlyMap<string, unknown>,
  after: ReadonlyMap<string, unknown>,
  now: ReadonlyMap<string, unknown>,
): [string, unknown][] {
  const removed = [...before.keys()].filter((key) => !now.has(key));
  return [...removed, ...now.keys()]
    .map((key): [string, unknown] => [
      key,
      reverseEdit(before.get(key), after.get(key), now.get(key)),
    ])
    .filter(([, value]) => value !== undefined);
}

/** The JSON value `now`, without the edit that made `before` into `after`. Later edits stay. */
export function reverseEdit(before: unknown, after: unknown, now: unknown): unknown {
  if (isDeepStrictEqual(now, after)) return before;
  if (isDeepStrictEqual(before, after) || isDeepStrictEqual(before, now)) return now;
  if (Array.isArray(before) && Array.isArray(after) && Array.isArray(now))
    return reverseEach(byIdentity(before), byIdentity(after), byIdentity(now)).map(
      ([, item]) => item,
    );
  if (!isObject(before) || !isObject(after) || !isObject(now)) return now;
  const fields = (value: object): Map<string, unknown> => new Map(Object.entries(value));
  return Object.fromEntries(reverseEach(fields(before), fields(after), fields(now)));
}
