import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { removeFile } from '../storage/index.ts';

const contentSchema = z.lazy(() =>
  z.object({ hash: z.string(), executable: z.boolean() }).nullable(),
);

/** The outermost folder that a step has to make on its way. */
const made = z.string().optional();

/** Places are given as `locationOf` gives them. */
const stepSchema = z.lazy(() =>
  z.discriminatedUnion('type', [
    /** A hidden place that is removed when the change is over. Nothing in it is ever the only copy. */
    z.object({ type: z.literal('scratch'), at: z.string(), made }),
    /** With a `stamp`, it came from a scratch place, so it goes back only if nobody has edited it. */
    z.object({
      type: z.literal('move'),
      from: z.string(),
      to: z.string(),
      stamp: z.string().optional(),
      made,
    }),
    z.object({
      type: z.literal('write'),
      at: z.string(),
      made,
      before: contentSchema,
      after: contentSchema,
    }),
    z.object({
      type: z.literal('settings'),
      section: z.string(),
      before: z.unknown().optional(),
      after: z.unknown().optional(),
    }),
    /** A folder that the part writes into. While it is away, as on an unplugged drive, recovery waits. */
    z.object({ type: z.literal('needs'), folder: z.string() }),
  ]),
);

export type Step = z.infer<typeof stepSchema>;

export interface JournalEntry {
  id: number;
  part: number;
  step: Step;
}

export interface UnfinishedChange {
  id: string;
  isCommitted: boolean;
  entries: JournalEntry[];
}

/** Each step of a change is written here before it is taken, so that the next process can take it back. */
export interface Journal {
  note(change: string, part: number, step: Step): JournalEntry;
  forget(entries: readonly JournalEntry[]): void;
  /** Newest first. */
  unfinished(): UnfinishedChange[];
  /** Call it when a change is over. */
  removeMarkIfEmpty(): void;
}

/** This file is there while the journal may hold steps, so that a command need not open data.db to find out. */
export const journalMark = (dataFolder: string): string => join(dataFolder, 'change-in-progress');

export function createJournal(database: () => Database, dataFolder: string): Journal {
  const mark = journalMark(dataFolder);
  return {
    note(change, part, step) {
      if (!existsSync(mark)) writeFileSync(mark, '');
      const { lastInsertRowid } = database()
        .prepare('INSERT INTO journal (change, part, step) VALUES (?, ?, ?)')
        .run(change, part, JSON.stringify(step));
      return { id: Number(lastInsertRowid), part, step };
    },
    forget: (entries) =>
      void database()
        .prepare('DELETE FROM journal WHERE id IN (SELECT value FROM json_each(?))')
        .run(JSON.stringify(entries.map(({ id }) => id))),
    unfinished() {
      const rows = database()
        .prepare<[], { id: number; part: number; step: string; change: string; state: string }>(
          'SELECT journal.id, part, step, change, state FROM journal JOIN changes ON changes.id = change ORDER BY journal.id',
        )
        .all();
      return [...Map.groupBy(rows, ({ change }) => change)].reverse().map(([id, steps]) => ({
        id,
        isCommitted: steps[0]?.state !== 'running',
        entries: steps.map((row) => ({
          id: row.id,
          part: row.part,
          step: stepSchema.parse(JSON.parse(row.step)),
        })),
      }));
    },
    removeMarkIfEmpty() {
      if (
        !database()
          .prepare("SELECT 1 FROM journal UNION ALL SELECT 1 FROM changes WHERE state = 'running'")
          .get()
      )
        removeFile(mark);
    },
  };
}
