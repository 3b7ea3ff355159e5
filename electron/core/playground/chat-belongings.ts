import type { Foundation } from '../foundation.ts';
import type { Belonging } from '../operations/index.ts';

/** What chats say about a copy of a skill follows that copy when it is renamed or moved. */
export function chatBelongings({
  database,
  topics,
}: Pick<Foundation, 'database' | 'topics'>): Belonging[] {
  const run = (sql: string, ...values: unknown[]): void => void database().prepare(sql).run(values);
  const itemsOf = (sql: string, path: string): Map<string, unknown> =>
    new Map(database().prepare<{ path: string }, [string, unknown]>(sql).raw().all({ path }));
  const byPath = {
    store: 'database',
    keyedBy: 'path',
    isNotCopied: true,
    subjectOf: (path: string) => path,
  } as const;

  /** From each event that loaded the copy to the path that the copy had then. */
  const loads: Belonging = {
    ...byPath,
    id: 'chat-loads',
    get: (path) =>
      itemsOf('SELECT CAST(id AS TEXT), skill_path FROM chat_events WHERE copy_path = :path', path),
    set(records) {
      for (const path of records.keys())
        run('UPDATE chat_events SET copy_path = NULL WHERE copy_path = ?', path);
      // The id of an erased event can be given out again, so the old path has to match too.
      const sql =
        'UPDATE chat_events SET copy_path = ? WHERE id = ? AND skill_path = ? AND copy_path IS NULL';
      for (const [path, items] of records)
        for (const [event, loadedFrom] of items) run(sql, path, event, loadedFrom);
    },
  };

  /** The chats that try the copy's unsaved draft. */
  const triedDrafts: Belonging = {
    ...byPath,
    id: 'tried-drafts',
    get: (path) =>
      itemsOf(
        `SELECT id, 1 FROM chats WHERE instr(setup, json_quote(:path))
         AND :path IN (SELECT value FROM json_each(setup, '$.drafts'))`,
        path,
      ),
    set(records) {
      const drop = `UPDATE chats SET setup = json_set(setup, '$.drafts', json((
          SELECT json_group_array(value) FROM json_each(setup, '$.drafts') WHERE value != ?
        ))) WHERE id = ?`;
      const add = "UPDATE chats SET setup = json_insert(setup, '$.drafts[#]', ?) WHERE id = ?";
      for (const [path, chats] of records) {
        for (const chat of triedDrafts.get(path).keys()) run(drop, path, chat);
        for (const chat of chats.keys()) run(add, path, chat);
      }
      topics.announce('chats');
    },
  };

  return [loads, triedDrafts];
}
