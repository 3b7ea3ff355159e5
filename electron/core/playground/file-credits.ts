import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { LIMITS } from '../../../shared/limits.ts';
import type { EventOf } from '../../../shared/turns/events.ts';
import { createFilesystemBackend } from '../backends/index.ts';
import { listSkillFiles } from '../skill-files/index.ts';

/** Collects the files that one turn produces. */
export interface TurnFiles {
  onWritten(event: EventOf<'file-written'>): void;
  aroundScript: <Result>(run: () => Promise<Result>) => Promise<Result>;
  /** Those that are still there, relative to the workspace. */
  produced(): Promise<string[]>;
}

/**
 * Says which turn produced which file of a folder that several turns may work in at once.
 * A script does not say what it wrote, so scripts run one at a time, and each is credited with
 * what changed while it ran.
 */
export function createFileCredits(folder: string): (signal: AbortSignal) => TurnFiles {
  const scripts = new PQueue({ concurrency: 1 });
  /** When each file was last changed by someone who has been credited with it. */
  const creditedAt = new Map<string, number>();
  const changedAt = async (path: string): Promise<number | undefined> =>
    (await stat(join(folder, path)).catch(() => null))?.ctimeMs;

  async function changedSince(start: number): Promise<string[]> {
    const place = { backend: createFilesystemBackend(folder), path: '' };
    const { files } = await listSkillFiles(place, 'script').catch(() => ({ files: [] }));
    const changed: string[] = [];
    for (const { path } of files) {
      const at = (await changedAt(path)) ?? 0;
      if (at < start || at <= (creditedAt.get(path) ?? 0)) continue;
      creditedAt.set(path, at);
      changed.push(path);
    }
    return changed;
  }

  return (signal) => {
    const own = new Set<string>();
    return {
      onWritten({ path, at }) {
        own.add(path);
        // An event's time is rounded down to the millisecond, and a file's is not.
        creditedAt.set(path, at + 1);
      },
      aroundScript: (run) =>
        scripts.add(async () => {
          signal.throwIfAborted();
          const start = Date.now();
          try {
            return await run();
          } finally {
            for (const path of await changedSince(start)) own.add(path);
          }
        }),
      async produced() {
        const present: string[] = [];
        for (const path of [...own].sort()) {
          if (present.length === LIMITS.listedFiles) break;
          if ((await changedAt(path)) !== undefined) present.push(path);
        }
        return present;
      },
    };
  };
}
