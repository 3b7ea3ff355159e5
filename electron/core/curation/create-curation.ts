import { explainError, userError, type Failure } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { asError } from '../backends/index.ts';
import type { Foundation } from '../foundation.ts';
import { serialJob, type LocatedCopy } from '../library/index.ts';
import type { Change, ChangeOptions, Done } from '../operations/index.ts';
import {
  digestOf,
  infoOf,
  inside,
  listSkillFiles,
  locationOf,
  realLocationOf,
} from '../skill-files/index.ts';
import { createPacer, hashOf } from '../storage/index.ts';
import { createChannel } from '../topics.ts';
import { registerFileUndo, type FileChange } from './change-files.ts';
import type { OnSkillUndo, SkillChange, Stores } from './change.ts';
import { createFollower, valuesOf } from './follow.ts';
import {
  createHistory,
  differences,
  historyIn,
  type FileDifference,
  type Version,
  type VersionSummary,
} from './history.ts';
import { createAgentLinks } from './links.ts';
import { createNamesakes } from './namesakes.ts';
import { registerOrganiseUndo } from './organise.ts';
import { originBelonging, originIn, type Origin } from './origins.ts';
import { createRenameFollower } from './outside-renames.ts';
import { registerPutUndo, type SkillFileData } from './put-skill.ts';
import { skillAt, toSkill, type SkillRef } from './skill.ts';
import { stepsOf, type Steps } from './steps.ts';
import { createTags, type Tags } from './tags.ts';
import { registerTrashUndo } from './trash-steps.ts';
import { createTrash, inOrderOfReturn, type TrashItem } from './trash.ts';
import { textInVersion } from './versions.ts';

/** The one way that the app changes a user's skills. `path` names a copy by its SKILL.md. */
export interface Curation {
  /** All or nothing, with history first and one Undo. Do not call `curation` from inside `job`. */
  change<Result>(
    job: (steps: Steps, change: Change) => Promise<Result>,
    options?: ChangeOptions,
  ): Promise<Done<Result>>;
  /** One change to many skills, inner ones first. Undo takes back each by itself. `title` is for more than one. */
  changeEach<Result>(
    paths: readonly string[],
    job: (steps: Steps, path: string) => Promise<Result>,
    options: { title: Message; signal?: AbortSignal | undefined },
  ): Promise<Done<Result[]>>;
  /** A change of one file. Throws `changed-on-disk` unless the file has `expectedHash`. */
  saveFile(
    path: string,
    file: FileChange & { bytes: Uint8Array },
    label?: Message,
  ): Promise<{ hash: string; undo: string }>;

  /** The version that the skill is at now. From then on, outside edits to it are recorded. */
  currentVersion(path: string): Promise<Version>;
  /** Adds a version that was never on disk: the skill as it is now, but with these bytes in one file. */
  keepUnsaved(path: string, file: string, bytes: Uint8Array): Promise<void>;
  /** The real folder of the skill that has this history, once the change under way is over. */
  folderWith(history: string): Promise<string | undefined>;
  /** Newest first; the first is the skill as it is now. */
  versions(path: string): Promise<VersionSummary[]>;
  /** Leaves out files that were too large to keep. */
  readVersion(id: number): SkillFileData[];
  compareVersions(
    before: number,
    after: number,
    file?: string,
  ): { changes: FileDifference[]; file?: string; before: string | null; after: string | null };
  /** Removes a version for good, unless it is its skill's newest. Hold the write lock. */
  forgetVersion(id: number): void;
  /** Resolves once the outside edits that have been noticed so far are in the history. */
  caughtUp(): Promise<void>;
  /** Resolves once the folders that another program renamed in this layer have their records again. */
  followRenames(layer: Layer): Promise<void>;

  /** The real folders of the skills that the app has just changed. Returns the function that stops it. */
  onChanged(listener: (folders: string[]) => void): () => void;

  listTrash(): Promise<TrashItem[]>;
  /** One change, with one Undo. What cannot go back stays in the trash, and is the result. */
  putBackMany(
    ids: readonly string[],
    signal?: AbortSignal,
  ): Promise<Done<{ id: string; failure: Failure }[]>>;
  /** For good, with their history and their scripts' secrets. */
  eraseFromTrash(ids: readonly string[]): Promise<void>;
  /** Where the app brought it from, if it did. */
  origin(path: string): Promise<Origin | null>;
  /** The same, by the real location of a skill's folder. */
  originAt(folder: string): Origin | null;
  /** The files of secrets in these skills. */
  secrets(paths: readonly string[]): Promise<{ skill: string; file: string }[]>;
  tags: Tags;
}

/** `agentFolders` are where agents keep skills. Links there follow a skill too, though they are in no stack. */
export function createCuration(foundation: Foundation, agentFolders: () => string[]): Curation {
  const {
    database,
    hasDatabase,
    dataFolder,
    content,
    library,
    stacks,
    operations,
    topics,
    onClose,
  } = foundation;
  const announce = (): void => topics.announce('authoring');
  const history = createHistory(database, content);
  const origins = originBelonging(database);
  const trash = createTrash(database, dataFolder);
  const tags = createTags(database, operations, announce);
  const stores: Stores = { database, library, stacks, content, history, trash };
  const changed = createChannel<string[]>();
  const started = new WeakMap<Change, SkillChange>();
  operations.register(history.belonging);
  operations.register(origins);
  const renames = createRenameFollower(foundation);

  function toSkills(change: Change): SkillChange {
    const known = started.get(change);
    if (known) return known;
    const namesakes = createNamesakes(stores);
    const follow = createFollower(change, operations.belongings(), namesakes);
    const fresh = {
      ...change,
      ...stores,
      namesakes,
      agentLinks: createAgentLinks(library, agentFolders),
      follow,
      contents: new Map(),
      histories: new Map(),
    };
    started.set(change, fresh);
    return fresh;
  }

  async function announcing<Result>(
    change: Change,
    job: (change: SkillChange) => Promise<Result>,
  ): Promise<Result> {
    const skills = toSkills(change);
    return job(skills).finally(() =>
      change.afterwards('authoring', () => {
        changed.send([...skills.histories.keys()]);
        announce();
      }),
    );
  }

  const onUndo: OnSkillUndo = (kind, reverse) =>
    operations.onUndo(kind, (undoing, data) =>
      announcing(undoing, (change) => reverse(change, data)),
    );
  for (const register of [
    registerFileUndo,
    registerPutUndo,
    registerOrganiseUndo,
    registerTrashUndo,
  ])
    register(onUndo);

  const change: Curation['change'] = (job, options) =>
    operations.change(async (running) => {
      await renames.settle();
      return announcing(running, (skills) => job(stepsOf(skills), running));
    }, options);

  const catchUpWith = async ({ folder, fileName }: SkillRef): Promise<Version> =>
    (await history.current(folder)) ??
    operations.exclusively(async () => {
      // It may have gone since the scan, and what is left of its folder is no version of it.
      const file = inside(folder, fileName);
      if (!(await infoOf(file)))
        throw userError('skill-not-found.at-path', { path: locationOf(file) });
      return history.catchUp(folder).finally(announce);
    });
  async function currentVersion(path: string): Promise<Version> {
    const skill = await skillAt(library, path);
    if (history.idOf(skill.folder) === undefined) await renames.follow(skill.layer);
    return catchUpWith(skill);
  }

  const touched = new Map<string, LocatedCopy>();
  let isClosing = false;
  const recordOutsideEdits = serialJob(async () => {
    const copies = [...touched.values()];
    touched.clear();
    await renames.follow().catch(asError);
    if (copies.length === 0 || !hasDatabase()) return;
    const followed = history.followed();
    const pace = createPacer();
    for (const { copy, layer, backend } of copies) {
      if (isClosing) return;
      // Nobody asked for this, so a failure waits until the history is opened, which tries again.
      if (followed.has(copy.realFolder ?? backend.locate(copy.folder)))
        await library
          .layerView(layer)
          .then((view) => catchUpWith(toSkill({ copy, layer, backend }, view.copies)))
          .catch(asError);
      await pace();
    }
  });
  const caughtUp = (): Promise<void> => recordOutsideEdits().catch(() => undefined);
  const stopFollowing = library.onCopiesTouched((copies) => {
    for (const located of copies) touched.set(located.copy.path, located);
    void caughtUp();
  });
  onClose(() => {
    isClosing = true;
    stopFollowing();
    return caughtUp();
  });

  return {
    change,
    currentVersion,
    caughtUp,
    followRenames: (layer) => renames.follow(layer),
    onChanged: changed.subscribe,
    tags,

    changeEach: (paths, job, { title, signal }) =>
      change(
        (steps) => {
          if (paths.length > 1) steps.describe(title);
          const innerFirst = paths.toSorted((left, right) => right.length - left.length);
          return steps.eachPart(innerFirst, title, (path) => job(steps, path));
        },
        { signal },
      ),

    async saveFile(path, file, label = message('version.edited', { path: file.path })) {
      const { undo } = await change((steps) => steps.changeFiles(path, [file], label));
      return { hash: hashOf(file.bytes), undo };
    },

    async keepUnsaved(path, file, bytes) {
      const { folder } = await skillAt(library, path);
      await operations.exclusively(async () => {
        const now = await history.catchUp(folder);
        const old = now.files.find((other) => other.path === file);
        const { executable = false } = old ?? {};
        const files = [
          ...now.files.filter((other) => other !== old),
          { path: file, hash: hashOf(bytes), size: bytes.length, executable, stamp: '' },
        ].sort((left, right) => compareText(left.path, right.path));
        const unsaved = { files, hash: digestOf(files), partial: now.partial };
        database().transaction(() => {
          content.keep(bytes);
          history.append(now.history, message('version.set-aside', { file }), unsaved);
          // The latest version is always the skill as it is.
          history.append(now.history, message('version.as-on-disk'), now);
        })();
      });
      announce();
    },

    folderWith: (id) =>
      operations.exclusively(async () => {
        await renames.settle();
        return history.folderOf(id);
      }),
    versions: async (path) => history.versions((await currentVersion(path)).history),

    forgetVersion(id) {
      history.forget(id);
      announce();
    },
    readVersion: (id) =>
      history.version(id).files.flatMap(({ path, hash, executable }) => {
        const bytes = content.get(hash);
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
        before: textInVersion(content, before, file),
        after: textInVersion(content, after, file),
      };
    },

    listTrash: () => trash.list(),
    putBackMany: (ids, signal) =>
      change(
        async (steps) => {
          const left: { id: string; failure: Failure }[] = [];
          const title = message('change.put-back-many');
          steps.describe(title);
          await steps.eachPart(
            inOrderOfReturn(await trash.list(), ids),
            title,
            (id) => steps.putBack(id),
            (error, id) => void left.push({ id, failure: explainError(error) }),
          );
          return left;
        },
        { signal },
      ),

    async eraseFromTrash(ids) {
      let histories: string[] = [];
      await operations
        .change(async (erasing) => {
          for (const id of ids) {
            const item = await trash.get(id);
            await erasing.move(trash.slotOf(item), erasing.scratch(trash.slotOf(item)));
            erasing.inCommit(() => trash.forget(item));
          }
          const wanted = new Set(ids);
          const { erased = [], kept = [] } = Object.groupBy(trash.belongings(), ({ id }) =>
            wanted.has(id) ? 'erased' : 'kept',
          );
          const valuesIn = (items: typeof kept, kind: string): unknown[] =>
            items.flatMap(({ belongings }) => valuesOf(belongings, kind));
          for (const kind of operations.belongings())
            await kind.erase?.(valuesIn(erased, kind.id), valuesIn(kept, kind.id));
          const inTrash = kept.flatMap(({ belongings }) => historyIn(belongings) ?? []);
          erasing.inCommit(() => (histories = history.prune(inTrash)));
        })
        .finally(announce);
      await operations.tidy(new Set([...ids, ...histories]));
    },

    origin: async (path) =>
      originIn(origins.get(realLocationOf((await skillAt(library, path)).folder))),
    originAt: (folder) => originIn(origins.get(folder)),
    async secrets(paths) {
      const found = [];
      for (const path of paths) {
        const { name, folder } = await skillAt(library, path);
        found.push(
          ...(await listSkillFiles(folder, 'share')).secrets.map((file) => ({ skill: name, file })),
        );
      }
      return found;
    },
  };
}
