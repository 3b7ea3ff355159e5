import {
  dismissalSchema,
  type Dismissal,
  type Dismissals,
} from '../../../shared/attention/dismissal.ts';
import type { Message } from '../../../shared/messages/message.ts';
import { attempt } from '../backends/index.ts';
import type { Foundation } from '../foundation.ts';
import { isSameValue, tableRecords, type Belonging } from '../operations/index.ts';

/** What the user dismissed. It belongs to each skill's name, so it follows a rename and the trash. */
export interface DismissalStore {
  of: (name: string) => Dismissals;
  /** By the skill's name. */
  all(): Map<string, Dismissals>;
  add(title: Message, byName: ReadonlyMap<string, Dismissal>): { undo: string };
  remove(title: Message, id: string): { undo: string };
}

interface Row {
  name: string;
  id: string;
  dismissal: string;
}

function toDismissals(rows: readonly Row[]): Dismissals {
  return new Map(
    rows.flatMap(({ id, dismissal }) => {
      const { data } = dismissalSchema.safeParse(JSON.parse(dismissal));
      return data ? [[id, data] as const] : [];
    }),
  );
}

export function createDismissalStore({
  database,
  hasDatabase,
  operations,
  topics,
}: Foundation): DismissalStore {
  const announce = (): void => topics.announce('attention');
  const belonging: Belonging = {
    id: 'dismissals',
    keyedBy: 'name',
    // Nobody has said that a new copy differs from anything.
    isNotCopied: true,
    ...tableRecords(
      database,
      {
        get: 'SELECT id, dismissal FROM dismissals WHERE name = :key',
        clear: 'DELETE FROM dismissals WHERE name = :key',
        add: 'INSERT INTO dismissals VALUES (:key, :item, :value)',
      },
      announce,
    ),
  };
  operations.register(belonging);

  function select(sql: string, ...values: string[]): Row[] {
    if (!hasDatabase()) return [];
    const rows = attempt(() =>
      database()
        .prepare<string[], Row>(sql)
        .all(...values),
    );
    // The app runs on when data.db is unusable, and says so elsewhere.
    return rows instanceof Error ? [] : rows;
  }

  function edit(title: Message, names: readonly string[], job: () => void): { undo: string } {
    const { undo } = operations.track(
      title,
      names.map((name) => [belonging, name]),
      () => database().transaction(job).immediate(),
    );
    announce();
    return { undo };
  }

  const of: DismissalStore['of'] = (name) =>
    toDismissals(select('SELECT * FROM dismissals WHERE name = ?', name));

  /** Two windows may dismiss a finding at once, and taking back one of two would do nothing. */
  function isThere(byName: ReadonlyMap<string, Dismissal>): boolean {
    const [first, ...others] = [...byName].map(([name, wanted]) =>
      [...of(name)].flatMap(([id, kept]) =>
        isSameValue(kept, { ...wanted, at: kept.at }) ? id : [],
      ),
    );
    return first?.some((id) => others.every((ids) => ids.includes(id))) ?? false;
  }

  return {
    of,
    all() {
      const byName = Map.groupBy(select('SELECT * FROM dismissals'), ({ name }) => name);
      return new Map([...byName].map(([name, rows]) => [name, toDismissals(rows)]));
    },
    add(title, byName) {
      const id = crypto.randomUUID();
      const insert = database().prepare('INSERT INTO dismissals VALUES (?, ?, ?)');
      return edit(title, [...byName.keys()], () => {
        if (isThere(byName)) return;
        for (const [name, dismissal] of byName) insert.run(name, id, JSON.stringify(dismissal));
      });
    },
    remove: (title, id) =>
      edit(
        title,
        select('SELECT * FROM dismissals WHERE id = ?', id).map(({ name }) => name),
        () => void database().prepare('DELETE FROM dismissals WHERE id = ?').run(id),
      ),
  };
}
