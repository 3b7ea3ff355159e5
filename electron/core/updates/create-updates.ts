import { allKeys, type FileChange } from '../../../shared/compare/file-changes.ts';
import {
  explainError,
  failure,
  SkillstackError,
  userError,
  type Failure,
} from '../../../shared/errors.ts';
import type { SkillSource } from '../../../shared/import-export/source.ts';
import { message } from '../../../shared/messages/message.ts';
import { conflictsOf, type Choice } from '../../../shared/overrides/merge.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import { textsOf, type FileTexts } from '../compare/index.ts';
import type { Steps } from '../curation/index.ts';
import { IMPORT_RECORD, type UpdateNote } from '../import-export/index.ts';
import { RECORD_EDITS, type Change, type Done } from '../operations/index.ts';
import { previewOf, type MergePreview } from '../overrides/index.ts';
import { createPacer } from '../storage/index.ts';
import { checkSources } from './check-sources.ts';
import { differencesOf, writesOf, type PlannedUpdate } from './plan-update.ts';
import { createUpstreamRecords } from './records.ts';
import { pendingUpdate, statusOf, whyBlocked, type UpdateStatus } from './status.ts';
import { copiesIn, track, trackEach, type Dependencies, type Tracked } from './tracked.ts';
import { worthALook } from './worth-a-look.ts';

export interface UpdatePreview extends MergePreview {
  name: string;
  source: SkillSource;
  latest: SkillSource;
  /** Without the files as imported, `changes` are against the skill as it is. */
  knowsOriginal: boolean;
  changes: FileChange[];
  /** The files that differ from the imported ones. */
  edited: string[];
  notes: UpdateNote[];
  blocked?: Failure | undefined;
}

export interface UpdateResult {
  name: string;
  path: string;
  /** `conflict` is any update that needs the user first, and `reason` says for what. */
  state: 'current' | 'updated' | 'conflict';
  reason?: Failure;
}

interface Chosen {
  /** By default, the copies in the active stack. Those without a source are passed over. */
  paths?: readonly string[] | undefined;
  signal?: AbortSignal | undefined;
}

/** Newer versions of imported skills. Only `check` reaches a source. `path` names a copy by its SKILL.md. */
export interface Updates {
  /** Null for a skill without a source. */
  of(path: string): Promise<UpdateStatus | null>;
  /** The updates that earlier checks found in a stack, by default the active one. */
  available(stack?: Stack): Promise<UpdateStatus[]>;
  /** `ref` asks for another branch, tag or commit, which the skill follows once it is updated. */
  check(options?: Chosen & { ref?: string | undefined }): Promise<UpdateStatus[]>;
  /** Null if there is no update to take. */
  preview(path: string): Promise<UpdatePreview | null>;
  /** Both sides of one of the preview's `changes`. */
  fileChange(path: string, file: string): Promise<FileTexts>;
  /** Takes one choice for each of the preview's conflicts. */
  update(path: string, token: string, choices: readonly Choice[]): Promise<Done<void>>;
  /** Makes the updates that need no choice, as one change. */
  updateAll(options?: Chosen): Promise<Done<UpdateResult[]>>;
}

export function createUpdates(dependencies: Dependencies): Updates {
  const { library, operations, curation } = dependencies;
  const records = createUpstreamRecords(dependencies);
  operations.register(records.belonging);

  /** In the layers of these copies or, without any, in a stack's. */
  async function followRenames(paths?: readonly string[], stack?: Stack): Promise<void> {
    for (const path of paths ?? [])
      await curation.followRenames((await library.locate(path)).layer);
    for (const { layer } of paths ? [] : (await library.view(stack)).layers)
      await curation.followRenames(layer);
  }

  const trackedAt = async (path: string): Promise<Tracked | null> =>
    track(records, await library.locate(path));

  async function choose(paths?: readonly string[]): Promise<Tracked[]> {
    const copies = paths ? [] : copiesIn(await library.view());
    for (const path of paths ?? []) copies.push(await library.locate(path));
    return trackEach(records, copies);
  }

  async function statusesOf(skills: readonly Tracked[]): Promise<UpdateStatus[]> {
    const pace = createPacer();
    const statuses: UpdateStatus[] = [];
    for (const skill of skills) {
      statuses.push(await statusOf(dependencies, skill));
      await pace();
    }
    return statuses;
  }

  async function pendingAt(path: string): Promise<[Tracked, PlannedUpdate] | []> {
    const skill = await trackedAt(path);
    const planned = skill && (await pendingUpdate(dependencies, skill));
    return skill && planned ? [skill, planned] : [];
  }

  /** The files and the record change together, and Undo takes both back. */
  async function carryOut(
    steps: Steps,
    change: Change,
    [skill, planned]: [Tracked, PlannedUpdate],
    choices: readonly Choice[],
  ): Promise<void> {
    const blocked = whyBlocked(dependencies, skill, planned);
    if (blocked) throw new SkillstackError(blocked.code, blocked.message, blocked);
    const label = message('version.updated', { source: planned.latest.source.address });
    await steps.changeFiles(skill.copy.path, writesOf(planned, choices), label);
    const { folder: key, imported: before } = skill;
    const after = { ...before, ...planned.latest, earlier: undefined, updatedAt: Date.now() };
    change.editRecords((batch) => batch.put(records.belonging, key, IMPORT_RECORD.item, after));
    change.onUndo(RECORD_EDITS, [{ ...IMPORT_RECORD, key, before, after }]);
  }

  async function available(stack?: Stack): Promise<UpdateStatus[]> {
    const checked = records.checked();
    const copies = checked.size > 0 ? copiesIn(await library.view(stack)) : [];
    const skills = trackEach(records, copies, checked);
    // Update all must not move a skill off its tag because the user once looked at another.
    const statuses = await statusesOf(skills.filter((skill) => !skill.checked?.isOtherVersion));
    return statuses.filter(({ state }) => state === 'available');
  }

  return {
    async available(stack) {
      await followRenames(undefined, stack);
      return available(stack);
    },

    async of(path) {
      await followRenames([path]);
      const skill = await trackedAt(path);
      return skill && statusOf(dependencies, skill);
    },

    check: ({ paths, ref, signal } = {}) =>
      operations.run({ kind: 'update', signal }, async (job) => {
        await followRenames(paths);
        const skills = (await choose(paths)).filter(
          ({ imported }) => paths || imported.source.kind !== 'dropped',
        );
        const other =
          ref !== undefined && skills.find(({ imported }) => imported.source.kind !== 'git');
        if (other) throw userError('source-has-no-versions', { name: other.copy.name });
        await checkSources(dependencies, records, skills, ref, job);
        return statusesOf(skills.flatMap((skill) => track(records, skill) ?? []));
      }),

    async preview(path) {
      const [skill, planned] = await pendingAt(path);
      if (!skill || !planned) return null;
      const { name, latest, original, ours } = planned;
      const isEdited = (file: string): boolean =>
        original?.get(file)?.fingerprint !== ours.get(file)?.fingerprint;
      return {
        ...previewOf(planned),
        name,
        source: skill.imported.source,
        latest: latest.source,
        knowsOriginal: original !== null,
        changes: differencesOf(planned),
        edited: original ? allKeys(original, ours).filter(isEdited) : [],
        notes: worthALook(skill.imported, planned),
        blocked: whyBlocked(dependencies, skill, planned),
      };
    },

    async fileChange(path, file) {
      const [, planned] = await pendingAt(path);
      if (!planned) return null;
      return textsOf((planned.original ?? planned.ours).get(file), planned.theirs.get(file));
    },

    update: (path, token, choices) =>
      curation.change(async (steps, change) => {
        const [skill, planned] = await pendingAt(path);
        if (!skill || planned?.token !== token) throw userError('changed-on-disk.while-updating');
        steps.describe(message('change.updated', { name: planned.name }));
        await carryOut(steps, change, [skill, planned], choices);
      }),

    updateAll: ({ paths, signal } = {}) =>
      curation.change(
        async (steps, change) => {
          const wanted = paths ?? (await available()).map(({ path }) => path);
          const copies = (await choose(wanted)).map(({ copy: { name, path } }) => ({ name, path }));
          const [only] = copies.length === 1 ? copies : [];
          steps.describe(only ? message('change.updated', only) : message('change.updated-many'));
          return steps.eachPart(
            copies,
            message('job.updating'),
            async (copy): Promise<UpdateResult> => {
              const [skill, planned] = await pendingAt(copy.path);
              if (!skill || !planned) return { ...copy, state: 'current' };
              const count = conflictsOf(planned.plan).length;
              // Choices would not help an update that something else holds back.
              if (count > 0 && !whyBlocked(dependencies, skill, planned)) {
                const id = planned.original ? 'update-conflict' : 'update-conflict.no-original';
                return { ...copy, state: 'conflict', reason: failure(id, { count }) };
              }
              await carryOut(steps, change, [skill, planned], []);
              return { ...copy, state: 'updated' };
            },
            (error, copy) => ({ ...copy, state: 'conflict', reason: explainError(error) }),
          );
        },
        { kind: 'update', signal },
      ),
  };
}
