import { createHash } from 'node:crypto';
import { NEW_SKILL_PREFIX } from '../../../shared/skill/new-skill.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import type { Foundation } from '../foundation.ts';

/** The unsaved text of one file of a skill. */
export interface Draft {
  /** Relative to the skill's folder. */
  file: string;
  text: string;
  /** The hash of the file that the editing started from; null when there was none. */
  baseHash: string | null;
}

/** Kept in data.db as the user types, so that a crash loses nothing. A skill is named by its copy's path. */
export interface Drafts {
  of(path: string): Draft[];
  /** The paths that have drafts, the most recently edited first. */
  list(): string[];
  put(path: string, draft: Draft): void;
  discard(path: string, file: string): void;
  /** Keeps the text of a skill that is in no layer yet. Returns the path that stands for it. */
  startNew(text: string): string;
}

export function createDrafts({
  database,
  topics,
}: Pick<Foundation, 'database' | 'topics'>): Drafts {
  function of(path: string): Draft[] {
    return database()
      .prepare<[string], Draft>(
        'SELECT file, text, base_hash AS baseHash FROM drafts WHERE path = ? ORDER BY file',
      )
      .all(path);
  }

  function put(path: string, { file, text, baseHash }: Draft): void {
    database()
      .prepare('INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)')
      .run(path, file, text, baseHash, Date.now());
    topics.announce('drafts');
  }

  return {
    of,
    put,
    list: () =>
      database()
        .prepare<[], string>('SELECT path FROM drafts GROUP BY path ORDER BY max(edited_at) DESC')
        .pluck()
        .all(),
    discard(path, file) {
      database().prepare('DELETE FROM drafts WHERE path = ? AND file = ?').run(path, file);
      topics.announce('drafts');
    },
    startNew(text) {
      // The same text gives the same path, so reloading the page finds the edits made since.
      const path = NEW_SKILL_PREFIX + createHash('sha256').update(text).digest('hex').slice(0, 16);
      if (of(path).length === 0) put(path, { file: SKILL_FILE, text, baseHash: null });
      return path;
    },
  };
}
