import { randomUUID } from 'node:crypto';
import { errorCode, userError } from '../../../../shared/errors.ts';
import { trialsToRun } from '../../../../shared/evals/grid.ts';
import {
  planSchema,
  trialId,
  trialSchema,
  type RunPlan,
  type RunRecord,
  type Trial,
  type TrialKey,
} from '../../../../shared/evals/run-record.ts';
import { isMessage, verbatim, type Message } from '../../../../shared/messages/message.ts';
import { asError, attempt } from '../../backends/index.ts';
import type { Foundation } from '../../foundation.ts';
import { createRunContent, type ContentBatch, type RunContent } from '../pins/content.ts';
import { transcriptSchema, type Transcript } from '../trials/transcript.ts';
import { conditionsSchema, type Conditions } from './conditions.ts';

export type RunState = 'running' | 'finished' | 'cancelled' | 'capped' | 'failed' | 'interrupted';

export interface RunStatus {
  id: string;
  title: Message;
  startedAt: string;
  state: RunState;
  failure: Message | null;
  plannedTrials: number;
  doneTrials: number;
  tokens: number;
  maxTokens: number | null;
}

export interface StoredRun {
  id: string;
  plan: RunPlan;
  conditions: Conditions;
}

export interface RunStore {
  content: RunContent;
  create(
    run: Omit<StoredRun, 'id'> & { title: Message; maxTokens: number | null },
    batch: ContentBatch,
  ): string;
  status(id: string): RunStatus;
  get(id: string): StoredRun;
  record(id: string): RunRecord;
  /** Takes a stopped run for this process. Refuses one that is running, here or in another. */
  claim(id: string, maxTokens: number | null | undefined): void;
  stayAlive(id: string): void;
  release(id: string, state: RunState, failure: Message | null): void;
  replan(id: string, plan: RunPlan): void;
  keep(id: string, batch: ContentBatch): void;
  spend(id: string, tokens: number): void;
  /** One transaction: the trial, its content, and the tokens spent since the last save. */
  saveTrial(
    id: string,
    trial: Trial,
    transcript: Transcript,
    batch: ContentBatch,
    tokens: number,
  ): void;
  trial(id: string, key: TrialKey): { result: Trial; transcript: Transcript } | undefined;
  setDeleted(id: string, deleted: boolean): void;
}

export const HEARTBEAT_MS = 5000;
/** A process id may be given out again after a restart, so a live id alone proves nothing. */
const SILENCE_MS = 12 * HEARTBEAT_MS;
/** A deleted run can be brought back for this long. */
const UNDO_MS = 60 * 60 * 1000;

function isAlive(pid: number, aliveAt: number): boolean {
  return (
    Date.now() - aliveAt < SILENCE_MS && errorCode(attempt(() => process.kill(pid, 0))) !== 'ESRCH'
  );
}

type StatusRow = Omit<RunStatus, 'title' | 'failure'> & {
  title: string;
  failure: string | null;
  pid: number;
  aliveAt: number;
};

/** A message is stored as JSON, in a column where version 1 stored a bare sentence. */
function readMessage(stored: string): Message {
  const parsed = attempt((): unknown => JSON.parse(stored));
  return isMessage(parsed) ? parsed : verbatim(stored);
}

export function createRunStore({
  database,
  operations,
  content: stored,
}: Pick<Foundation, 'database' | 'operations' | 'content'>): RunStore {
  const content = createRunContent(database, stored);
  const change = (sql: string, ...values: unknown[]): number =>
    database()
      .prepare(sql)
      .run(...values).changes;
  const together = (job: () => void): void => database().transaction(job).immediate();
  const spend = (id: string, tokens: number): void =>
    void change('UPDATE test_runs SET tokens = tokens + ? WHERE id = ?', tokens, id);

  /** Survives a crash, but not always a power cut: waiting for the disk would stall every other trial. */
  function togetherUnflushed(job: () => void): void {
    const before = Number(database().pragma('synchronous', { simple: true }));
    database().pragma('synchronous = NORMAL');
    try {
      together(job);
    } finally {
      database().pragma(`synchronous = ${before}`);
    }
  }

  function status(id: string): RunStatus {
    const row = database()
      .prepare<[string], StatusRow>(
        `SELECT id, title, started_at AS startedAt, state, failure, planned_trials AS plannedTrials, tokens,
           max_tokens AS maxTokens, owner_pid AS pid, alive_at AS aliveAt,
           (SELECT count(*) FROM test_trials WHERE run = test_runs.id) AS doneTrials
         FROM test_runs WHERE id = ? AND deleted_at IS NULL`,
      )
      .get(id);
    if (!row) throw userError('run-not-found', { id });
    const { pid, aliveAt, ...rest } = row;
    const failure = row.failure === null ? null : readMessage(row.failure);
    const found = { ...rest, title: readMessage(row.title), failure };
    return found.state === 'running' && !isAlive(pid, aliveAt)
      ? { ...found, state: 'interrupted' }
      : found;
  }

  function get(id: string): StoredRun {
    status(id);
    const [plan, conditions] =
      database()
        .prepare<[string], string[]>('SELECT plan, conditions FROM test_plans WHERE run = ?')
        .raw()
        .get(id)
        ?.map((text): unknown => JSON.parse(text)) ?? [];
    return { id, plan: planSchema.parse(plan), conditions: conditionsSchema.parse(conditions) };
  }

  function eraseDeleted(): void {
    if (change('DELETE FROM test_runs WHERE deleted_at < ?', Date.now() - UNDO_MS) > 0) {
      void operations.tidy().catch(asError);
    }
  }

  return {
    content,
    status,
    get,
    spend,
    create({ plan, conditions, title, maxTokens }, batch) {
      const id = randomUUID().slice(-12);
      together(() => {
        eraseDeleted();
        change(
          `INSERT INTO test_runs (id, started_at, title, state, owner_pid, alive_at, planned_trials, max_tokens)
           VALUES (?, ?, ?, 'running', ?, ?, ?, ?)`,

          id,
          new Date().toISOString(),
          JSON.stringify(title),
          process.pid,
          Date.now(),
          trialsToRun(plan).length,
          maxTokens,
        );
        change(
          'INSERT INTO test_plans (run, plan, conditions) VALUES (?, ?, ?)',
          id,
          JSON.stringify(plan),
          JSON.stringify(conditions),
        );
        const index = database().prepare(
          "INSERT INTO test_scores (run, skill, scores) VALUES (?, ?, '[]')",
        );
        for (const skill of new Set(
          plan.improvement ? [plan.improvement.skill] : plan.cases.map((one) => one.skill),
        ))
          index.run(id, skill);
        content.store(id, batch);
      });
      return id;
    },
    record(id) {
      const rows = database()
        .prepare<[string], string>('SELECT result FROM test_trials WHERE run = ?')
        .pluck()
        .all(id);
      return {
        version: 1,
        id,
        startedAt: status(id).startedAt,
        plan: get(id).plan,
        trials: rows.map((row) => trialSchema.parse(JSON.parse(row))),
      };
    },
    claim: (id, maxTokens) =>
      together(() => {
        const found = status(id);
        if (found.state === 'running') throw userError('run-busy');
        change(
          "UPDATE test_runs SET state = 'running', failure = NULL, owner_pid = ?, alive_at = ?, max_tokens = ? WHERE id = ?",
          process.pid,
          Date.now(),
          maxTokens === undefined ? found.maxTokens : maxTokens,
          id,
        );
      }),
    stayAlive: (id) =>
      void change('UPDATE test_runs SET alive_at = ? WHERE id = ?', Date.now(), id),
    release: (id, state, failure) =>
      void change(
        'UPDATE test_runs SET state = ?, failure = ? WHERE id = ?',
        state,
        failure && JSON.stringify(failure),
        id,
      ),
    replan: (id, plan) =>
      together(() => {
        change('UPDATE test_plans SET plan = ? WHERE run = ?', JSON.stringify(plan), id);
        change(
          'UPDATE test_runs SET planned_trials = ? WHERE id = ?',
          trialsToRun(plan).length,
          id,
        );
      }),
    keep: (id, batch) => together(() => content.store(id, batch)),
    saveTrial: (id, trial, transcript, batch, tokens) =>
      togetherUnflushed(() => {
        change(
          'INSERT OR REPLACE INTO test_trials (run, id, result, transcript) VALUES (?, ?, ?, ?)',
          id,
          trialId(trial),
          JSON.stringify(trial),
          JSON.stringify(transcript),
        );
        content.store(id, batch);
        spend(id, tokens);
      }),
    trial(id, key) {
      const row = database()
        .prepare<string[], { result: string; transcript: string }>(
          'SELECT result, transcript FROM test_trials WHERE run = ? AND id = ?',
        )
        .get(id, trialId(key));
      return (
        row && {
          result: trialSchema.parse(JSON.parse(row.result)),
          transcript: transcriptSchema.parse(JSON.parse(row.transcript)),
        }
      );
    },
    setDeleted: (id, deleted) =>
      void change(
        'UPDATE test_runs SET deleted_at = ? WHERE id = ?',
        deleted ? Date.now() : null,
        id,
      ),
  };
}
