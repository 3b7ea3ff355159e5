import { lstatSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explainError, failure, type Failure } from '../../../shared/errors.ts';
import type { SkillSource } from '../../../shared/import-export/source.ts';
import { conflictsOf } from '../../../shared/overrides/merge.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { isReadOnly } from '../../../shared/stack/stack.ts';
import { asError, attempt } from '../backends/index.ts';
import {
  fieldsIn,
  type KeptFile,
  type SourceVersion,
  type UpdateNote,
} from '../import-export/index.ts';
import { hashOf, pathWithin, realPathOf } from '../storage/index.ts';
import { differencesOf, planUpdate, writesOf, type PlannedUpdate } from './plan-update.ts';
import type { Dependencies, Tracked } from './tracked.ts';
import { worthALook } from './worth-a-look.ts';

/** What the last check found for one copy, set against its files as they are now. */
export interface UpdateStatus {
  name: string;
  path: string;
  layer: string;
  /** With the version that the skill has. */
  source: SkillSource;
  state: 'unchecked' | 'current' | 'available' | 'unreachable';
  /** The source, with the version that the last check found. */
  latest?: SkillSource | undefined;
  checkedAt?: number | undefined;
  updatedAt?: number | undefined;
  /** Why the last check failed. An update that an earlier one found stays available. */
  failure?: Failure | undefined;
  /** The choices that the update needs. */
  conflicts: number;
  /** What is worth a look in the update. */
  notes: UpdateNote[];
  /** Stands for the files that the last check found, whatever else has changed at the source. */
  latestFiles?: string | undefined;
  /** Why the update cannot be made now, whatever is chosen. */
  blocked?: Failure | undefined;
}

function stampOf(files: readonly KeptFile[]): string {
  const lines = files.map(
    ({ path, fingerprint, executable }) => `${fingerprint} ${executable} ${path}`,
  );
  return hashOf(JSON.stringify(lines.sort()));
}

/** Null if there is no such version, or it has the files that a merge starts from. */
async function planTowards(
  { content }: Dependencies,
  skill: Tracked,
  version: SourceVersion | undefined,
): Promise<PlannedUpdate | null> {
  const { files } = skill.imported;
  if (!version || (files && stampOf(files) === stampOf(version.files))) return null;
  return planUpdate(content, skill, version);
}

const bringsNothing = (planned: PlannedUpdate): boolean =>
  conflictsOf(planned.plan).length === 0 && writesOf(planned, []).length === 0;

/** Null if there is nothing to bring in, as when the skill already has the source's changes. */
export async function pendingUpdate(
  dependencies: Dependencies,
  skill: Tracked,
): Promise<PlannedUpdate | null> {
  const planned = await planTowards(dependencies, skill, skill.checked?.latest);
  return planned && !bringsNothing(planned) ? planned : null;
}

/** Whether the version changes some files, and the skill got all of that in another way, as from a colleague. */
export async function isAlreadyAt(
  dependencies: Dependencies,
  skill: Tracked,
  version: SourceVersion | undefined,
): Promise<boolean> {
  // The skill's status reports files that cannot be read.
  const planned = await planTowards(dependencies, skill, version).catch(() => null);
  return planned !== null && bringsNothing(planned) && differencesOf(planned).length > 0;
}

const anySpelling = (path: string): string => path.normalize().toLowerCase();

/** Whether the path is still taken once the `leaving` files are gone, also by what no update compares. */
function staysTaken(folder: string, path: string, leaving: ReadonlySet<string>): boolean {
  const stats = attempt(() => lstatSync(join(folder, path)));
  if (stats instanceof Error || leaving.has(anySpelling(path))) return false;
  const names = stats.isDirectory() ? attempt(() => readdirSync(join(folder, path))) : [];
  return (
    names instanceof Error ||
    names.length === 0 ||
    names.some((name) => staysTaken(folder, `${path}/${name}`, leaving))
  );
}

/** A file of the update that cannot be written, as a folder, a file or a link of the user's is in its way. */
function obstructedFile(
  { copy }: Tracked,
  { plan, ours, theirs }: PlannedUpdate,
): string | undefined {
  const leaving = new Set(plan.map(({ path }) => path).filter((path) => !theirs.has(path)));
  const staying = [...ours.keys()].filter((path) => !leaving.has(path));
  const { realFolder } = copy;
  // A disk that ignores case finds a file that the source renamed under its new spelling too.
  const spellings = new Set([...leaving].map(anySpelling));
  const isBarredOnDisk = (path: string): boolean =>
    realFolder !== undefined &&
    (pathWithin(realFolder, realPathOf(dirname(join(realFolder, path)))) === null ||
      staysTaken(realFolder, path, spellings));
  return plan.find(
    ({ path, action }) =>
      action === 'take' &&
      theirs.has(path) &&
      !ours.has(path) &&
      (isBarredOnDisk(path) ||
        staying.some((own) => own.startsWith(`${path}/`) || path.startsWith(`${own}/`))),
  )?.path;
}

export function whyBlocked(
  { operations, drafts }: Dependencies,
  skill: Tracked,
  planned: PlannedUpdate,
): Failure | undefined {
  const { copy, layer, backend, folder } = skill;
  const { plan, name, ours, theirs } = planned;
  if (isReadOnly(layer)) return failure('read-only-layer', { layer: layer.name });
  const refusal = attempt(() => operations.gate.checkFile({ backend, path: copy.file }));
  if (refusal instanceof Error) return explainError(refusal);
  const touched = new Set(plan.map(({ path }) => ours.get(path)?.path ?? path));
  if (
    plan.some(({ path }) => path === SKILL_FILE) &&
    fieldsIn(ours, name) &&
    !fieldsIn(theirs, name)
  )
    return failure('update-does-not-load', { name });
  const obstructed = obstructedFile(skill, planned);
  if (obstructed) return failure('update-obstructed', { name, file: obstructed });
  // The editor may have reached the same folder through a link.
  const draft = drafts
    .list()
    .filter((path) => path === copy.path || realPathOf(dirname(path)) === folder)
    .flatMap((path) => drafts.of(path))
    .find(({ file }) => touched.has(file));
  return draft && failure('update-meets-draft', { name, file: draft.file });
}

export async function statusOf(dependencies: Dependencies, skill: Tracked): Promise<UpdateStatus> {
  const { copy, layer, imported, checked } = skill;
  const known = {
    name: copy.name,
    path: copy.path,
    layer: layer.name,
    source: imported.source,
    latest: checked?.latest?.source,
    checkedAt: checked?.at,
    updatedAt: imported.updatedAt,
    failure: checked?.failure,
    conflicts: 0,
    notes: [],
    latestFiles: checked?.latest && stampOf(checked.latest.files),
  };
  const planned = await pendingUpdate(dependencies, skill).catch(asError);
  if (planned instanceof Error)
    return { ...known, state: 'available', blocked: explainError(planned) };
  if (!planned)
    return {
      ...known,
      state: !checked ? 'unchecked' : checked.failure ? 'unreachable' : 'current',
    };
  return {
    ...known,
    state: 'available',
    conflicts: conflictsOf(planned.plan).length,
    notes: worthALook(imported, planned),
    blocked: whyBlocked(dependencies, skill, planned),
  };
}
