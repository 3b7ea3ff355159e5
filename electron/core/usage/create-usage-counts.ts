import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import { writeCountsFile } from '../../../shared/usage/counts-file.ts';
import { noUses } from '../../../shared/usage/counts.ts';
import {
  DAY_MS,
  type SkillUsage,
  type TeamUsage,
  type UnusedSkills,
  type UsageStatus,
  type UseCounts,
} from '../../../shared/usage/usage.ts';
import type { Foundation } from '../foundation.ts';
import type { StackView } from '../library/index.ts';
import type { Job } from '../operations/index.ts';
import { tryLock } from '../storage/index.ts';
import { countLoads, countMessages, detailOf } from './count-loads.ts';
import { lookInTools } from './in-tools.ts';
import { createLocateLog, type LocateLog } from './locate-logs.ts';
import { logRoots } from './log-places.ts';
import { createLogStore } from './log-store.ts';
import { logWorkersForApp, type LogWorker } from './log-workers.ts';
import { formerNames, spansIn, type Span } from './logged-names.ts';
import { readLogs } from './read-logs.ts';
import { createMadeAt, noteSightings, sightingRecords, type Sighting } from './skill-ages.ts';
import { mergeFiles } from './team-files.ts';
import { findUnused } from './unused-skills.ts';
import { describeLogs } from './usage-status.ts';

const LOCK_POLL_MS = 50;

const settingsSchema = z.object({
  consent: z.boolean().default(false),
  /** Random. It lets a merge tell two exports of one computer from those of two. */
  source: z.string().optional(),
});

/** What was worked out for one view. It holds while `version` does. */
interface Tally {
  version: string;
  spans: Span[];
  counts: Map<string, UseCounts>;
  sightings: Map<string, Sighting>;
}

/** What the agents' own logs say about the use of skills. Every change is announced as `usage`. */
export interface UsageCounts {
  status(): UsageStatus;
  /** Off, it also ends a read and forgets all that was read. */
  setConsent(on: boolean): Promise<void>;
  /** Reads what is new in the logs. A call meanwhile joins it. */
  read(): Promise<UsageStatus>;
  /**
   * The skills that have a use, under this view's names, or null without consent. Names that no
   * skill here has are included. Without `days`, it is the same map until something changes.
   */
  countsByName(view: StackView, days?: number): ReadonlyMap<string, UseCounts> | null;
  skill(name: string): Promise<SkillUsage>;
  unused(days: number, stack?: Stack): Promise<UnusedSkills>;
  exportCounts(options: {
    days?: number | undefined;
    stack?: Stack;
  }): Promise<{ fileName: string; text: string }>;
  merge(files: readonly (File | string)[], stack?: Stack): Promise<TeamUsage>;

  /** For the messages, which `createUsage` adds. */
  worker: LogWorker;
  locate: LocateLog;
  spansOf: (name: string) => Promise<Span[]>;
}

/**
 * It needs no other feature, so that the command starts quickly. `isAgreed` is consent for this
 * instance alone, as running the command gives. It is not saved.
 */
export function createUsageCounts(
  foundation: Foundation,
  { isAgreed = false, workers = logWorkersForApp() } = {},
): UsageCounts {
  const { database, library, operations, stacks, topics } = foundation;
  const settings = foundation.settings.section('usage', settingsSchema);
  const places = { home: foundation.homeFolder, env: foundation.env };
  const store = createLogStore(database);
  const worker = workers.first;
  const locateLog = createLocateLog(places, worker);
  const counted = new WeakMap<StackView, Tally>();
  const madeAt = createMadeAt();
  let reading: Promise<UsageStatus> | undefined;
  let changes = 0;

  const hasConsent = (): boolean => isAgreed || settings.get().consent;
  function announce(): void {
    changes++;
    topics.announce('usage');
  }
  function checkConsent(): void {
    if (!hasConsent()) throw userError('usage-logs.no-consent');
  }
  const locate: LocateLog = (log) => {
    checkConsent();
    return locateLog(log);
  };

  topics.subscribe((topic) => topic === 'restored' && changes++);
  operations.register(formerNames(database, () => changes++));
  operations.register(sightingRecords(database, () => changes++));
  foundation.onClose(async () => {
    await Promise.allSettled([worker.stop(), workers.second.stop(), reading]);
  });

  /** Only one process reads or forgets at a time. */
  async function holdingLock(job: Job, work: () => Promise<void> | void): Promise<void> {
    let release: (() => void) | null;
    while (!(release = tryLock(join(foundation.dataFolder, 'usage.lock')))) {
      job.report(message('usage-logs.waiting'));
      await setTimeout(LOCK_POLL_MS, undefined, { signal: job.signal });
    }
    try {
      await work();
    } finally {
      release();
    }
  }

  function status(): UsageStatus {
    const consent = hasConsent();
    return {
      consent,
      reading: reading !== undefined,
      uses: consent
        ? Number(
            database().prepare('SELECT count(*) FROM usage_loads WHERE skill <> ?').pluck().get(''),
          )
        : 0,
      ...describeLogs(places, consent ? store.totals() : [], consent ? store.reads() : []),
    };
  }

  async function readNow(job: Job): Promise<void> {
    function checkGoesOn(): void {
      job.signal.throwIfAborted();
      if (!hasConsent()) throw userError('cancelled');
    }
    job.report(message('usage-logs.reading'));
    await holdingLock(job, () => readLogs({ places, store, workers, job, checkGoesOn }));
  }

  function tally(view: StackView): Tally {
    // SQLite's number changes with every commit of another process.
    const version = `${changes} ${String(database().pragma('data_version', { simple: true }))}`;
    const known = counted.get(view);
    if (known?.version === version) return known;
    const spans = spansIn(database(), view);
    // A stack that a command makes from its flags has no past.
    const sightings = view.stack === stacks.active() ? noteSightings(database(), view) : new Map();
    const fresh = { version, spans, sightings, counts: countLoads(database(), spans) };
    counted.set(view, fresh);
    return fresh;
  }

  function countsByName(view: StackView, days?: number): Map<string, UseCounts> | null {
    if (!hasConsent()) return null;
    const { spans, counts } = tally(view);
    return days === undefined ? counts : countLoads(database(), spans, Date.now() - days * DAY_MS);
  }

  async function spansOf(name: string): Promise<Span[]> {
    const view = await library.view();
    const listed = view.find(name)?.name ?? name;
    return hasConsent() ? tally(view).spans.filter((span) => span.name === listed) : [];
  }

  return {
    status,
    countsByName,
    worker,
    locate,
    spansOf,

    async setConsent(on) {
      if (on && hasConsent()) return;
      settings.update({ consent: on });
      if (!on) {
        // An app's read ends before it saves any more. A command's has its own consent, and is waited for.
        await Promise.allSettled([reading]);
        await operations.run({ kind: 'usage' }, (job) => holdingLock(job, () => store.erase()));
      }
      announce();
    },

    async read() {
      checkConsent();
      if (reading) return reading;
      reading = operations
        .run({ kind: 'usage' }, readNow)
        .finally(() => {
          reading = undefined;
          announce();
        })
        .then(status);
      topics.announce('usage');
      return reading;
    },

    async skill(name) {
      const spans = await spansOf(name);
      const starts = status().agents.flatMap(({ from }) => from ?? []);
      return {
        ...detailOf(database(), name, spans, starts.length > 0 ? Math.min(...starts) : null),
        messages: {
          loaded: countMessages(database(), spans, 'loaded'),
          missed: countMessages(database(), spans, 'missed'),
        },
      };
    },

    async unused(days, stack) {
      const view = await library.view(stack);
      const counts = countsByName(view);
      const isActive = counts !== null && view.stack.id === stacks.active().id;
      const evidence = {
        view,
        status: status(),
        counts: counts ?? new Map<string, UseCounts>(),
        sightings: isActive ? tally(await library.view()).sightings : new Map(),
        madeAt,
        lookInTools: (agents: readonly string[]) => lookInTools(foundation, agents),
        async unreadableSince(time: number) {
          const log = store.unreadableSince(time);
          return log && ((await locate(log)) ?? logRoots(log.agent, places)[0]);
        },
      };
      return findUnused(evidence, days, library);
    },

    async exportCounts({ days, stack }) {
      const view = await library.view(stack);
      checkConsent();
      const { readAt, agents } = status();
      if (readAt === null) throw userError('usage-logs.not-read');
      const { source = '' } = settings.update((now) => ({
        source: now.source ?? crypto.randomUUID(),
      }));
      const counts = countsByName(view, days);
      const starts = agents.flatMap(({ from }) => from ?? []);
      const earliest = days === undefined ? 0 : Date.now() - days * DAY_MS;
      return writeCountsFile({
        source,
        from: starts.length > 0 ? Math.max(earliest, Math.min(...starts)) : null,
        to: readAt,
        skills: view.resolutions.map(({ name }) => ({ name, ...(counts?.get(name) ?? noUses()) })),
      });
    },

    merge: async (files, stack) => mergeFiles(files, await library.view(stack)),
  };
}
