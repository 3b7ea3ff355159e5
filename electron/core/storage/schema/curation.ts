/** `skill` is where a skill's folder really is, so one folder reached two ways has one history. */
export const curationSchema = `
  CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

  CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    skill TEXT NOT NULL,
    at INTEGER NOT NULL,
    label TEXT NOT NULL,
    hash TEXT NOT NULL,
    files TEXT NOT NULL
  ) STRICT;
  CREATE INDEX versions_by_skill ON versions (skill, id);

  CREATE TABLE trash (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    layer TEXT NOT NULL,
    path TEXT NOT NULL
  ) STRICT;

  CREATE TABLE origins (skill TEXT PRIMARY KEY, origin TEXT NOT NULL) STRICT;

  CREATE TABLE tags (name TEXT NOT NULL, tag TEXT NOT NULL, PRIMARY KEY (name, tag)) STRICT;
`;
