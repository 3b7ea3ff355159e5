/** Content is stored once by its hash, and goes when the last run that uses it does. */
export const evalsSchema = `
  CREATE TABLE test_runs (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    failure TEXT,
    owner_pid INTEGER NOT NULL,
    alive_at INTEGER NOT NULL,
    planned_trials INTEGER NOT NULL,
    tokens INTEGER NOT NULL DEFAULT 0,
    max_tokens INTEGER,
    deleted_at INTEGER
  ) STRICT;

  CREATE TABLE test_plans (
    run TEXT PRIMARY KEY REFERENCES test_runs ON DELETE CASCADE,
    plan TEXT NOT NULL,
    conditions TEXT NOT NULL
  ) STRICT;

  CREATE TABLE test_trials (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    id TEXT NOT NULL,
    result TEXT NOT NULL,
    transcript TEXT NOT NULL,
    PRIMARY KEY (run, id)
  ) STRICT;

  CREATE TABLE test_scores (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    skill TEXT NOT NULL,
    scores TEXT NOT NULL,
    PRIMARY KEY (run, skill)
  ) STRICT;
  CREATE INDEX test_scores_by_skill ON test_scores (skill);

  CREATE TABLE test_pins (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (run, shelf, name)
  ) STRICT;

  CREATE TABLE test_content (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

  CREATE TABLE test_content_uses (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (run, hash)
  ) STRICT;
`;
