import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asError } from '../backends/index.ts';
import type { Foundation } from '../foundation.ts';
import type { LocatedCopy } from '../library/index.ts';
import { realLocationOf, type Place } from '../skill-files/index.ts';
import { createPacer, hashOf } from '../storage/index.ts';
import type { FileChange } from './change-files.ts';
import { createChangeRunner, type Done } from './change-runner.ts';
import { skillAt } from './change.ts';
import { createHistory, type Version } from './history.ts';
import { createOrigins, type Origin } from './origins.ts';
import type { SkillFileData } from './put-skill.ts';
import { stepsOf, type Steps } from './steps.ts';
import { createTags, type Tags } from './tags.ts';
import { createTrash, type TrashItem } from './trash.ts';
import { differences, textInVersion, type FileDifference } from './versions.ts';

type VersionSummary = Omit<Version, 'files' | 'partial'> & {
  /** Since the version before. */
  changes: FileDifference[];
};

/** The one way that the app changes a user's skills. `path` names a copy by its SKILL.md. */
export interface Curation {
  /** All or nothing, with history first and one Undo. Do not call `authoring` from inside `job`. */
  change<Result>(job: (steps: Steps) => Promise<Result>): Promise<Done<Result>>;
  /** One change to many skills, inner ones first. Cancelled, it is taken back. */
  changeEach<Result>(
    paths: readonly string[],
    job: (steps: Steps, path: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Done<Result[]>>;
  /** How far the running `changeEach` has come. */
  progress(): { done: number; total: number } | null;
  /** A change of one file. Throws `changed-on-disk` unless the file has `expectedHash`. */
  saveFile(
    path: string,
    file: FileChange & { bytes: Uint8Array },
    label?: string,
  ): Promise<{ hash: string; undo: string }>;
  undo(handle: string): Promise<void>;
  /** The version that the skill is at now. From then on, outside edits to it are recorded. */
  currentVersion(path: string): Promise<Version>;
  /** Newest first; the first is the skill as it is now. */
  versions(path: string): Promise<VersionSummary[]>;
  /** Leaves out files that were too large to keep. */
  readVersion(id: number): SkillFileData[];
  compareVersions(
    before: number,
    after: number,
    file?: string,
  ): { changes: FileDifference[]; file?: string; before: string | null; after: string | null };
  listTrash(): Promise<TrashItem[]>;
  /** For good. */
  eraseFromTrash(ids: readonly string[]): Promise<void>;
  /** Where the app brought it from, if it did. */
  origin(path: string): Promise<Origin | null>;
  tags: Tags;
}

export function createCuration({
  database,
  dataFolder,
  library,
  stacks,
  topics,
  onClose,
}: Foundation): Curation {
  const announce = (): void => topics.announce('authoring');
  const history = createHistory(database);
  const origins = createOrigins(database);
  const trash = createTrash(database, dataFolder);
  const tags = createTags(database, announce);
  const runner = createChangeRunner(
    { database, library, stacks, history, origins, trash, tags },
    announce,
  );

  let progress: ReturnType<Curation['progress']> = null;

  const folderOf = async (path: string): Promise<Place> => (await skillAt(library, path)).folder;
  const change: Curation['change'] = (job) => runner.run((running) => job(stepsOf(running)));
  const currentVersion = (path: string): Promise<Version> =>
    runner.between(async () => history.catchUp(await folderOf(path)));

  async function recordOutsideEdits(copies: LocatedCopy[]): Promise<void> {
    if (!existsSync(join(dataFolder, 'data.db'))) return;
    const followed = history.followed();
    const pace = createPacer();
    for (const located of copies) {
      if (!followed.has(located.copy.realFolder ?? located.backend.locate(located.copy.folder)))
        continue;
      // Nobody asked for this, so a failure waits until the history is opened, which tries again.
      await folderOf(located.copy.path).then(history.catchUp).catch(asError);
      await pace();
    }
  }
  const stopFollowing = library.onCopiesChanged(
    (copies) => void runner.between(() => recordOutsideEdits(copies)).catch(asError),
  );
  onClose(() => {
    stopFollowing();
    return runner.between(() => Promise.resolve());
  });

  return {
    change,
    changeEach: (paths, job, signal) =>
      change(async (steps) => {
        const pace = createPacer();
        const results = [];
        for (const path of paths.toSorted((left, right) => right.length - left.length)) {
          signal?.throwIfAborted();
          progress = { done: results.length, total: paths.length };
          results.push(await job(steps, path));
          await pace();
        }
        return results;
      }).finally(() => (progress = null)),
    progress: () => progress,
    currentVersion,
    tags,
    undo: (handle) => runner.undo(handle),
    async saveFile(path, file, label = `Edited ${file.path}`) {
      const { undo } = await change((steps) => steps.changeFiles(path, [file], label));
      return { hash: hashOf(file.bytes), undo };
    },
    async versions(path) {
      await currentVersion(path);
      return history.versions(await folderOf(path)).map((version, index, all) => {
        const { id, at, label, hash } = version;
        return { id, at, label, hash, changes: differences(all[index + 1] ?? version, version) };
      });
    },
    readVersion: (id) =>
      history.version(id).files.flatMap(({ path, hash, executable }) => {
        const bytes = history.content(hash);
        return bytes ? [{ path, bytes, executable }] : [];
      }),
    compareVersions(beforeId, afterId, wanted) {
      const [before, after] = [history.version(beforeId), history.version(afterId)];
      const found = differences(before, after);
      const file = (found.find(({ path }) => path === wanted) ?? found[0])?.path;
      if (file === undefined) return { changes: found, before: null, after: null };
      return {
        changes: found,
        file,
        before: textInVersion(history, before, file),
        after: textInVersion(history, after, file),
      };
    },
    listTrash: () => trash.list(),
    eraseFromTrash: (ids) =>
      runner.between(async () => {
        for (const id of ids) await trash.erase(await trash.get(id));
        announce();
      }),
    origin: async (path) => origins.get(realLocationOf(await folderOf(path))),
  };
}
