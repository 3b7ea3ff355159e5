export const editorSchema = `
  CREATE TABLE drafts (
    path TEXT NOT NULL,
    file TEXT NOT NULL,
    text TEXT NOT NULL,
    base_hash TEXT,
    edited_at INTEGER NOT NULL,
    PRIMARY KEY (path, file)
  ) STRICT;
`;
