import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { message } from '../../../shared/messages/message.ts';
import { INSTALLED_AGENT_IDS } from '../../../shared/models/installed-agents.ts';
import type { UserPlaces } from '../agents/index.ts';
import type { Job } from '../operations/index.ts';
import { keptSince, logRoots } from './log-places.ts';
import { keyOf, type AgentRead, type LogStore } from './log-store.ts';
import type { LogWorker, LogWorkers } from './log-workers.ts';
import { UNREADABLE, type FoundLog, type Scan } from './logs/log.ts';

/** The first thread has other work too, so its tasks are short. Between two tasks, Cancel is heard. */
const TASK_BYTES = 8 * 1024 * 1024;
const TASK_LOGS = 200;
/** The second takes a share of what is left: enough to keep it busy, and little near the end. */
const SECOND_SHARE = 1 / 12;
/** A longer log is paused here, and its rest goes back into the queue. */
const LOG_BYTES = 16 * 1024 * 1024;
/** Each commit rewrites much of an index, so fewer are quicker. This many rows hold the API up only briefly. */
const ROWS_AT_ONCE = 1500;
/** Below this, a second thread takes longer to start than it saves. */
const TWO_THREADS_BYTES = 128 * 1024 * 1024;

export interface Reading {
  places: UserPlaces;
  store: LogStore;
  workers: LogWorkers;
  job: Job;
  /** Throws once the read must end. */
  checkGoesOn: () => void;
}

function takeTask(queue: FoundLog[], size: number): FoundLog[] {
  const task: FoundLog[] = [];
  for (
    let bytes = 0, log;
    bytes < size && task.length < TASK_LOGS && (log = queue.pop());
    bytes += log.bytes
  )
    task.push(log);
  return task;
}

async function scanAll(
  { store, workers, job, checkGoesOn }: Reading,
  changed: FoundLog[],
): Promise<void> {
  // The newest are taken first, as they matter most if the read is cancelled.
  const queue = changed.toSorted((left, right) => left.writtenAt - right.writtenAt);
  const total = changed.reduce((sum, { bytes }) => sum + bytes, 0);
  let left = total;
  let unsaved: (readonly [FoundLog, Scan])[] = [];
  let unsavedRows = 0;

  function save(): void {
    store.save(unsaved);
    [unsaved, unsavedRows] = [[], 0];
  }

  async function work(thread: LogWorker): Promise<void> {
    const share = thread === workers.second ? SECOND_SHARE : 0;
    for (let task; (task = takeTask(queue, Math.max(TASK_BYTES, share * left))).length > 0;) {
      job.report(message('usage-logs.reading'), Math.floor((100 * (total - left)) / total), 100);
      const requests = task.map((log) => ({ log, bookmark: store.bookmark(log) }));
      const scans = await thread.run('scanLogs', requests, LOG_BYTES);
      checkGoesOn();
      const results = task.map((log, index) => [log, scans[index] ?? UNREADABLE] as const);
      unsaved.push(...results);
      unsavedRows += scans.reduce((sum, { loads }) => sum + 1 + loads.length, 0);
      // The rest of a paused log is read from its saved bookmark.
      if (unsavedRows >= ROWS_AT_ONCE || scans.some(({ end }) => end === 'paused')) save();
      for (const [log, { end, bytes }] of results) {
        const rest = end === 'paused' ? Math.max(0, log.bytes - bytes) : 0;
        left -= log.bytes - rest;
        if (end === 'paused') queue.push({ ...log, bytes: rest });
      }
    }
  }

  const { first, second } = workers;
  const threads =
    total > TWO_THREADS_BYTES && availableParallelism() > 1 ? [second, first] : [first];
  // Each has its next task waiting while its last is saved. All must end before the lock is given up.
  const ends = await Promise.allSettled([...threads, ...threads].map(work));
  void second.stop();
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  checkGoesOn();
  save();
}

/** Brings the store up to date with every agent's logs. */
export async function readLogs(reading: Reading): Promise<void> {
  const { places, store, workers, checkGoesOn } = reading;
  const readAt = Date.now();
  const earlier = store.reads();
  const reads: AgentRead[] = [];
  const changed: FoundLog[][] = [];

  const listings = await Promise.all(
    INSTALLED_AGENT_IDS.map(async (agent) => {
      const roots = logRoots(agent, places).filter((root) => existsSync(root));
      return {
        agent,
        roots,
        ...(roots.length > 0 && (await workers.first.run('findLogs', agent, roots))),
      };
    }),
  );
  for (const { agent, roots, logs = [], unreadable = [] } of listings) {
    checkGoesOn();
    const known = store.known(agent);
    changed.push(logs.filter((log) => known.get(keyOf(log))?.stamp !== log.stamp));
    for (const log of [...logs, ...unreadable]) known.delete(keyOf(log));
    store.markGone([...known.values()].map(({ id }) => id));
    store.save(unreadable.map((log) => [log, UNREADABLE]));

    const written = logs.map(({ writtenAt }) => writtenAt);
    const since = roots.length > 0 ? keptSince(agent, places, written, readAt) : null;
    const last = earlier.find((read) => read.agent === agent);
    // What has been deleted since the last read was there to be read then, unless that is too long ago.
    const isUnbroken = last && (since === null || since <= last.readAt);
    reads.push({ agent, readAt, completeSince: isUnbroken ? last.completeSince : since });
  }
  await scanAll(reading, changed.flat());
  store.saveReads(reads);
}
