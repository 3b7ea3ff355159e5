export const playgroundSchema = `
  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    setup TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER
  );

  -- The library as a turn found it, in gzipped JSON. Turns that found the same share a row.
  CREATE TABLE chat_libraries (hash TEXT PRIMARY KEY, record BLOB NOT NULL);

  CREATE TABLE chat_turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    column_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    library TEXT REFERENCES chat_libraries,
    facts TEXT NOT NULL,
    -- What was said, folded for searching.
    words TEXT NOT NULL DEFAULT '',
    -- Set when a resend takes its place, and cleared by Undo.
    replaced_by INTEGER
  );
  CREATE INDEX chat_turns_by_chat ON chat_turns (chat, position);

  CREATE TABLE chat_events (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES chat_turns ON DELETE CASCADE,
    type TEXT NOT NULL,
    -- The name and path of the skill that it loads, if it does.
    skill TEXT,
    skill_path TEXT,
    -- JSON, gzipped where it is a blob.
    event NOT NULL
  );
  CREATE INDEX chat_events_by_turn ON chat_events (turn);
  CREATE INDEX chat_events_by_skill ON chat_events (skill) WHERE skill IS NOT NULL;
`;
