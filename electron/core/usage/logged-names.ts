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

interface FormerName {
  name: string;
  former: string;
  until: number;
}

/** A skill can have a name more than once. Each later time is stored with a number below the name. */
const withoutNumber = (item: string): string => item.replace(/\n\d+$/, '');

function addFormer(names: Map<string, unknown>, former: string, until: number): void {
  names.set(names.has(former) ? `${former}\n${until}` : former, until);
}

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
      for (const duplicate of duplicates) {
        for (const [item, until] of table.get(duplicate))
          addFormer(names, withoutNumber(item), Number(until));
        addFormer(names, duplicate, Date.now());
      }
      return names;
    },
    adapt(items, { skill, folder }) {
      if (!skill) return items;
      // Some logs know a skill only by its folder.
      const formers = new Set([skill.from, folder?.from ?? skill.from]);
      formers.delete(skill.to);
      // An Undo drops what the rename noted, but another skill may have had the name in between.
      const earlier = [...table.get(skill.from)].filter(
        ([item]) => withoutNumber(item) === skill.to,
      );
      const names = new Map([...items, ...earlier]);
      const now = Date.now();
      for (const former of formers) addFormer(names, former, now);
      return names;
    },
  };
}

/** Gives every name in the logs to a skill of this view. One that fits none stays its own. */
export function spansIn(database: Database, view: StackView): Span[] {
  const renames = database
    .prepare<[], FormerName>('SELECT * FROM former_names ORDER BY until')
    .all()
    .filter(({ name }) => view.find(name));
  const byFormer = Map.groupBy(renames, ({ former }) => withoutNumber(former));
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

  function spansOf(logged: string): Span[] {
    const forms = [logged, withoutPlugin(logged)];
    const name = forms.find((form) => view.find(form) ?? byFormer.has(form));
    if (name === undefined)
      return [{ logged, from: 0, until: NEVER, name: forms.map(inFolder).find(Boolean) ?? logged }];

    const holder = view.find(name);
    let earlier = byFormer.get(name) ?? [];
    if (holder && earlier.length > 0) {
      // If only one of several copies was renamed, the name was never free, and keeps its uses.
      const tookName = renames.findLast((rename) => rename.name === holder.name)?.until;
      const since = tookName ?? madeAt(holder) ?? 0;
      earlier = earlier.filter(({ until }) => until <= Math.ceil(since));
    }
    // An agent has the old name until it gets the skill again, so later loads count too, unless the name is taken.
    const owners = [
      ...earlier,
      { name: holder?.name ?? earlier.at(-1)?.name ?? name, until: NEVER },
    ];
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
