import { closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { errorCode, userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import { attempt } from '../backends/index.ts';
import type { Job } from '../operations/index.ts';
import { packageFacts } from '../package-facts.ts';
import { pathWithin, realPathOf, removeFile, renameWhenFree } from '../storage/index.ts';
import type { DataContext } from './context.ts';
import {
  backupRule,
  EARLIER_FOLDER,
  entriesReplacedBy,
  isLinkAt,
  namesIn,
  PRECIOUS,
  WORK_FOLDER,
} from './entries.ts';
import { layerEntriesInShared, ownLayerEntries } from './layers-inside.ts';
import { BACKUP_FORMAT, type Manifest } from './manifest.ts';
import { carryKeysOver, prepareSettings } from './prepare-settings.ts';

export interface Backups {
  /** Saves one new file in `folder`. */
  backUp(folder: string, signal?: AbortSignal): Promise<{ path: string; bytes: number }>;
  /** Reads only what a backup says of itself. */
  describe(path: string): Promise<{ madeAt: number; appVersion: string }>;
  /** Changes nothing until the whole file is checked. What was there becomes one of `earlier`. */
  restore(path: string, signal?: AbortSignal): Promise<void>;
  /** What was there before each restore, newest first. */
  earlier(): { id: string; at: number }[];
  /** Exchanges the present data for that. */
  goBack(id: string, signal?: AbortSignal): Promise<void>;
  eraseEarlier(id: string): Promise<void>;
}

const timeOf = (id: string): number => Date.parse(id.replace(/T(\d\d)-(\d\d)-/, 'T$1:$2:'));

/** Makes an empty file under a name that is free, so that none is ever replaced. */
function reserveName(folder: string, at: Date): string {
  const day = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  for (let number = 1; ; number++) {
    const path = join(folder, `skillstack-backup-${day}${number === 1 ? '' : `-${number}`}.zip`);
    const made = attempt(() => closeSync(openSync(path, 'wx', 0o600)));
    if (!(made instanceof Error)) return path;
    if (errorCode(made) !== 'EEXIST') throw made;
  }
}

export function createBackups(context: DataContext): Backups {
  const { dataFolder, dataConnection, database, settings, operations, topics } = context;
  const workFolder = join(dataFolder, WORK_FOLDER);

  /** Between changes, with an empty work folder. */
  function inTurn<Result>(
    signal: AbortSignal | undefined,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    async function emptyWorkFolder(): Promise<void> {
      // A restore that was killed halfway still needs it.
      dataConnection.finishSwap();
      await rm(workFolder, { recursive: true, force: true, maxRetries: 5 });
    }
    return operations.exclusively(
      async (job) => {
        await emptyWorkFolder();
        mkdirSync(workFolder);
        try {
          return await work(job);
        } finally {
          await emptyWorkFolder();
          topics.announce('dataFolder');
        }
      },
      { kind: 'data', signal },
    );
  }

  /** A link among them is followed, so one is left out unless the app's own files or a layer lie behind it. */
  function entriesToBackUp(): string[] {
    const followed = [...PRECIOUS, ...ownLayerEntries(context)];
    return namesIn(dataFolder)
      .filter(backupRule(dataFolder))
      .filter((name) => followed.includes(name) || !isLinkAt(join(dataFolder, name)))
      .concat(layerEntriesInShared(context));
  }

  async function backUp(folder: string, job: Job): ReturnType<Backups['backUp']> {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw userError('backup-place.missing', { path: folder });
    const real = realPathOf(dataFolder);
    const names = entriesToBackUp();
    // Behind a link too, the backup would read itself for as long as it grows.
    const read = [real, ...names.map((name) => realPathOf(join(dataFolder, name)))];
    if (read.some((source) => pathWithin(source, realPathOf(folder)) !== null))
      throw userError('backup-place.inside');
    const unfinished = join(
      folder,
      `skillstack-backup-${crypto.randomUUID().slice(0, 8)}.unfinished`,
    );
    operations.gate.checkPath(unfinished);
    const problem = settings.problem();
    if (problem) throw problem;

    const now = new Date();
    const manifest: Manifest = {
      format: BACKUP_FORMAT,
      appVersion: packageFacts().version,
      madeAt: now.toISOString(),
      dataFolders: [...new Set([dataFolder, real])],
      separator: sep,
    };
    const sources = {
      ...Object.fromEntries(names.map((name) => [name, join(dataFolder, name)])),
      'data.db': join(workFolder, 'data.db'),
    };
    const { writeBackup } = await import('./write-backup.ts');
    const file = await open(unfinished, 'wx', 0o600);
    try {
      try {
        job.report(message('job.backup.copying'));
        database();
        await context.withThread((thread) =>
          thread.run('copyRecords', dataFolder, sources['data.db']),
        );
        await writeBackup(file, manifest, sources, job);
      } finally {
        await file.close();
      }
      const path = reserveName(folder, now);
      await renameWhenFree(unfinished, path).catch((error: unknown) => {
        // The empty file would pass for a backup.
        removeFile(path);
        throw error;
      });
      return { path, bytes: statSync(path).size };
    } finally {
      removeFile(unfinished);
    }
  }

  /** These would go on writing, into records that are no longer theirs. */
  function refuseWhileBusy(): void {
    const jobs = operations
      .running()
      .filter(({ kind, subject }) =>
        kind === 'data' ? subject === 'clearing' : kind !== 'library',
      );
    if (jobs.length > 0 || context.playground.activity()) throw userError('data-in-use.here');
  }

  /** `from` is relative to the data folder. */
  function swapIn(from: string, { signal }: Job): Promise<void> {
    return context.withThread(() => {
      signal.throwIfAborted();
      refuseWhileBusy();
      const names = entriesReplacedBy(join(dataFolder, from), dataFolder);
      const to = join(EARLIER_FOLDER, new Date().toISOString().replaceAll(':', '-'));
      settings.transaction(() => {
        carryKeysOver(dataFolder, join(dataFolder, from));
        dataConnection.swap({ out: { names, to }, from });
      });
    });
  }

  async function showRestored(): Promise<void> {
    try {
      await context.library.reload();
    } finally {
      for (const topic of ['stacks', 'settings.language', 'restored']) topics.announce(topic);
    }
  }

  const earlier: Backups['earlier'] = () =>
    namesIn(join(dataFolder, EARLIER_FOLDER))
      .map((id) => ({ id, at: timeOf(id) }))
      .filter(({ at }) => !Number.isNaN(at))
      .sort((left, right) => right.at - left.at);

  function earlierFolder(id: string): string {
    if (!earlier().some((one) => one.id === id)) throw userError('earlier-data-missing');
    return join(EARLIER_FOLDER, id);
  }

  return {
    earlier,
    backUp: (folder, signal) => inTurn(signal, (job) => backUp(folder, job)),
    async describe(path) {
      const { readManifest } = await import('./read-backup.ts');
      const { madeAt, appVersion } = await readManifest(path);
      return { madeAt: Date.parse(madeAt), appVersion };
    },
    async restore(path, signal) {
      refuseWhileBusy();
      const { unpackBackup } = await import('./read-backup.ts');
      await inTurn(signal, async (job) => {
        const manifest = await unpackBackup(path, workFolder, dataFolder, job).catch(
          (error: unknown) => {
            job.signal.throwIfAborted();
            throw error;
          },
        );
        job.report(message('job.restore.preparing'));
        await context.withThread((thread) =>
          thread.run('prepareRecords', workFolder, manifest, dataFolder),
        );
        prepareSettings(workFolder, manifest, dataFolder);
        await swapIn(WORK_FOLDER, job);
      });
      await showRestored();
    },
    async goBack(id, signal) {
      await inTurn(signal, (job) => swapIn(earlierFolder(id), job));
      await showRestored();
    },
    // Moved first, so that half of it is never offered as something to go back to.
    eraseEarlier: (id) =>
      inTurn(undefined, () =>
        renameWhenFree(join(dataFolder, earlierFolder(id)), join(workFolder, id)),
      ),
  };
}
