import { explainError, failure, type Failure } from '../../../shared/errors.ts';
import { sourceKey, type SkillSource } from '../../../shared/import-export/source.ts';
import { message } from '../../../shared/messages/message.ts';
import type { SkillFileData } from '../curation/index.ts';
import {
  keepTexts,
  readStaged,
  type FetchedSource,
  type KeptFile,
} from '../import-export/index.ts';
import { isSameValue, type Job } from '../operations/index.ts';
import { commitLazily, type ContentStore } from '../storage/index.ts';
import { findAtSource } from './find-at-source.ts';
import { findOriginal } from './find-original.ts';
import type { Imported, Upstream, UpstreamRecords } from './records.ts';
import { isAlreadyAt } from './status.ts';
import { track, type Dependencies, type Tracked } from './tracked.ts';

/** A server that never answers then holds up only a quarter of the work. */
const SOURCES_AT_ONCE = 4;

const SOURCE_GONE = 'source-has-no-skill';

/** Stores the text, and any other file that differs from the imported one, so that updating needs no network. */
function keepForUpdate(
  content: ContentStore,
  files: readonly SkillFileData[],
  imported: readonly KeptFile[] = [],
): KeptFile[] {
  const before = new Map(imported.map(({ path, fingerprint }) => [path, fingerprint]));
  const kept = keepTexts(content, files);
  for (const [index, { path, hash, fingerprint }] of kept.entries()) {
    const bytes = files[index]?.bytes;
    if (bytes && before.get(path) !== fingerprint) content.keep(bytes, hash);
  }
  return kept;
}

/** Fetches each source once, and records what it has for each skill. No skill's files change. */
export async function checkSources(
  dependencies: Dependencies,
  records: UpstreamRecords,
  skills: readonly Tracked[],
  ref: string | undefined,
  job: Job,
): Promise<void> {
  const { operations, importExport, content, database } = dependencies;
  const waiting = new Set(skills);
  const quietJob: Job = { signal: job.signal, report: () => undefined };

  const record = (skill: Tracked, make: (now: Upstream) => Upstream): Promise<void> =>
    operations.exclusively(() => {
      waiting.delete(skill);
      const now = records.of(skill.folder, skill.copy);
      // It may have been moved, replaced or updated while its source was fetched.
      if (now && isSameValue(now.imported, skill.imported))
        commitLazily(database(), () => records.put(skill.folder, make(now)));
    });

  function recordFailure(skill: Tracked, cause: Failure): Promise<void> {
    job.signal.throwIfAborted();
    return record(skill, ({ imported, checked }) => {
      const latest = cause.code === SOURCE_GONE ? undefined : checked?.latest;
      return { imported, checked: { ...checked, at: Date.now(), latest, failure: cause } };
    });
  }

  /**
   * Lets the next merge start from the version that the skill has come to, or gone back to, with no
   * update. Otherwise that would pass for the user's edits.
   */
  const noteOwnVersion = (skill: Tracked): Promise<void> =>
    operations.exclusively(async () => {
      const now = track(records, skill);
      if (!now?.checked || now.checked.isOtherVersion) return;
      const { folder, imported, checked } = now;
      const { source, name, files, earlier } = imported;
      const startFrom = (version: Partial<Imported>): void =>
        records.put(folder, { imported: { ...imported, ...version }, checked });
      if (await isAlreadyAt(dependencies, now, checked.latest))
        startFrom({ ...checked.latest, earlier: files && { source, name, files } });
      else if (await isAlreadyAt(dependencies, now, earlier))
        startFrom({ ...earlier, earlier: undefined });
    });

  async function checkSkill(fetched: FetchedSource, skill: Tracked): Promise<void> {
    const staged = await findAtSource(content, fetched, skill);
    if (!staged) return recordFailure(skill, failure(SOURCE_GONE, { name: skill.imported.name }));
    const files = await readStaged(staged);
    const original = skill.imported.files
      ? null
      : await findOriginal(dependencies, skill, staged, files, quietJob);
    await record(skill, (now) => {
      const imported = original
        ? {
            ...now.imported,
            source: { ...now.imported.source, version: original.version },
            files: keepTexts(content, original.files),
          }
        : now.imported;
      const { source, name } = staged;
      const latest = { source, name, files: keepForUpdate(content, files, imported.files) };
      return { imported, checked: { at: Date.now(), latest, isOtherVersion: ref !== undefined } };
    });
    await noteOwnVersion(skill);
  }

  /** Another version is asked of the repository itself, whatever a marketplace points to. */
  const sourceOf = ({ imported: { source } }: Tracked): SkillSource =>
    ref === undefined ? source : { ...source, ref, plugin: undefined };

  async function checkSource(group: Tracked[]): Promise<void> {
    const [first] = group;
    if (!first) return;
    const source = sourceOf(first);
    job.signal.throwIfAborted();
    job.report(
      message('job.checking-source', { source: source.address }),
      skills.length - waiting.size,
      skills.length,
    );
    try {
      await importExport.withSource(source, quietJob, async (fetched) => {
        for (const skill of group)
          await checkSkill(fetched, skill).catch((error: unknown) =>
            recordFailure(skill, explainError(error)),
          );
      });
    } catch (error) {
      for (const skill of group)
        if (waiting.has(skill)) await recordFailure(skill, explainError(error));
    }
  }

  const groups = Map.groupBy(skills, (skill) => sourceKey(sourceOf(skill))).values();
  const lanes = Array.from({ length: SOURCES_AT_ONCE }, async () => {
    for (const group of groups) await checkSource(group);
  });
  // After Cancel, every fetch has cleared its files away before the caller goes on.
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
