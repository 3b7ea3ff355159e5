import { posix } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { StackView } from '../library/index.ts';
import { tableRecords, type Belonging } from '../operations/index.ts';
import { withoutPlugin } from './logs/fields.ts';
import { madeAt } from './skill-ages.ts';

const NEVER = Number.MAX_SAFE_INTEGER;

/** The loads that the logs have under one name, from one time until before another, and whose they are. */
export interface Span {
  logged: string;
  from: number;
  until: number;
  name: string;
}

/** The skill that is now called `name` has the uses of `former` until then. */
interface FormerName {
  name: string;
  former: string;
  until: number;
  /** It never had that name, but was kept in place of a duplicate that did. */
  isInherited: boolean;
}

const INHERITED = ' inherited';
/** A skill can have a name more than once, so an item may have a second line that tells it apart. */
const SECOND_LINE = /\n\d+( inherited)?$/;

const nameIn = (item: string): string => item.replace(SECOND_LINE, '');

/** The names that a skill had before it was renamed, and those of duplicates that it replaced, each with the time of that. */
export function formerNames(database: () => Database, onChange: () => void): Belonging {
  const table = tableRecords(
    database,
    {
      get: 'SELECT former, json_quote(until) FROM former_names WHERE name = :key',
      clear: 'DELETE FROM former_names WHERE name = :key',
      add: 'INSERT INTO former_names VALUES (:key, :item, :value)',
    },
    onChange,
  );
  return {
    id: 'former-names',
    keyedBy: 'name',
    isNotCopied: true,
    ...table,
    inherit(items, duplicates) {
      const names = new Map(items);
      const now = Date.now();
      for (const { name, folder } of duplicates)
        for (const [item, until] of [...table.get(name), [name, now], [folder, now]] as const)
          names.set(`${nameIn(item)}\n${Number(until)}${INHERITED}`, until);
      return names;
    },
    adapt(items, { skill, formerFolder }) {
      if (!skill) return items;
      // Some logs know a skill only by its folder.
      const formers = new Set([skill.from, formerFolder ?? skill.from]);
      formers.delete(skill.to);
      // An Undo drops what the rename noted, but another skill may have had the name in between.
      const earlier = [...table.get(skill.from)].filter(([item]) => nameIn(item) === skill.to);
      const names = new Map([...items, ...earlier]);
      const now = Date.now();
      for (const former of formers)
        names.set(names.has(former) ? `${former}\n${now}` : former, now);
      return names;
    },
  };
}

/** Oldest first. Of two with the same time, the inherited one comes first. */
function formerNamesIn(database: Database, view: StackView): FormerName[] {
  return database
    .prepare<[], [string, string, number]>('SELECT name, former, until FROM former_names')
    .raw()
    .all()
    .filter(([name]) => view.find(name))
    .map(([name, item, until]) => ({
      name,
      former: nameIn(item),
      until,
      isInherited: SECOND_LINE.exec(item)?.[1] === INHERITED,
    }))
    .sort((one, other) => one.until - other.until || +other.isInherited - +one.isInherited);
}

/** Gives every name in the logs to a skill of this view. One that fits none stays its own. */
export function spansIn(database: Database, view: StackView): Span[] {
  const formers = formerNamesIn(database, view);
  const byFormer = Map.groupBy(formers, ({ former }) => former);
  let byFolder: Map<string, string> | undefined;

  /** Claude Code knows a skill by its folder, and Codex and OpenCode sometimes give no more than that. */
  function inFolder(folder: string): string | undefined {
    byFolder ??= new Map(
      view.resolutions.flatMap(({ name, copies }) =>
        copies.map((copy) => [posix.basename(copy.folder).normalize(), name]),
      ),
    );
    return byFolder.get(folder.normalize());
  }

  /** When a skill took the name that it had until then: at its rename before that, or when it was made. */
  function tookNameAt(name: string, until: number): number {
    const skill = view.find(name);
    const rename = formers.findLast(
      (one) => one.name === name && !one.isInherited && one.until < until,
    );
    return Math.ceil(rename?.until ?? (skill && madeAt(skill)) ?? 0);
  }

  /**
   * Those who had a name before its `holder`, oldest first. One that left it while a later skill had
   * it too is not among them, as when one of several copies was renamed or a duplicate was put back.
   */
  function earlierOwners(name: string, holder: string | undefined): FormerName[] {
    const owners: FormerName[] = [];
    const leavers = byFormer.get(name);
    if (!leavers) return owners;
    let freeUntil = holder === undefined ? NEVER : tookNameAt(holder, NEVER);
    for (const one of leavers.toReversed()) {
      if (one.until > freeUntil) continue;
      owners.unshift(one);
      if (!one.isInherited) freeUntil = tookNameAt(one.name, one.until);
    }
    return owners;
  }

  function spansOf(logged: string): Span[] {
    const forms = [logged, withoutPlugin(logged)];
    const name = forms.find((form) => view.find(form) ?? byFormer.has(form));
    if (name === undefined)
      return [{ logged, from: 0, until: NEVER, name: forms.map(inFolder).find(Boolean) ?? logged }];

    const holder = view.find(name)?.name ?? inFolder(name);
    const earlier = earlierOwners(name, holder);
    // An agent has the old name until it gets the skill again, so later loads count too, unless the name is taken.
    const owners = [...earlier, { name: holder ?? earlier.at(-1)?.name ?? name, until: NEVER }];
    return owners.map(({ name: owner, until }, index) => ({
      logged,
      from: owners[index - 1]?.until ?? 0,
      until,
      name: owner,
    }));
  }

  return database
    .prepare<[], string>("SELECT DISTINCT skill FROM usage_loads WHERE skill <> ''")
    .pluck()
    .all()
    .flatMap(spansOf);
}

/** For a query whose first parameter is a list of spans in JSON: their loads, with the span's `owner`. */
export const LOADS_IN_SPANS = `(
  WITH spans (owner, logged, since, until) AS MATERIALIZED
    (SELECT value ->> 'name', value ->> 'logged', value ->> 'from', value ->> 'until' FROM json_each(?))
  SELECT owner, usage_loads.* FROM spans CROSS JOIN usage_loads
  ON skill = logged AND at >= since AND at < until
)`;
