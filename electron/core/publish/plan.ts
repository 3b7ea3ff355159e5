import { basename } from 'node:path';
import { errorMessage, explainError, userError } from '../../../shared/errors.ts';
import {
  isMessage,
  listOf,
  message,
  sentences,
  type Message,
} from '../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import {
  compareText,
  faultOf,
  isUnavailable,
  visibleWinners,
} from '../../../shared/stack/precedence.ts';
import { newLayer, type Layer } from '../../../shared/stack/stack.ts';
import { asError } from '../backends/index.ts';
import { folderNameFor, numberedName } from '../curation/index.ts';
import {
  createBrokenCopies,
  standInWarning,
  type LayerView,
  type Library,
  type StackView,
} from '../library/index.ts';
import { isConflictCopy, parseContext, withheldFrom } from '../loaders/index.ts';
import type { Job } from '../operations/index.ts';
import {
  digestOf,
  hashFiles,
  infoOf,
  inside,
  isLink,
  isTaken,
  listSkillFiles,
  locationOf,
  readNote,
  readWhole,
  type HashedFile,
  type ListedFile,
  type Place,
  type PublishedNote,
  type SkillListing,
} from '../skill-files/index.ts';
import { createPacer, hashOf, pathWithin, realPathOf } from '../storage/index.ts';

export type PublishAction = 'add' | 'update' | 'remove' | 'skip' | 'unchanged';

export interface PlanItem {
  name: string;
  action: PublishAction;
  /** Its SKILL.md in the folder published to. */
  path: string;
  /** The layer that it comes from. */
  layer?: string | undefined;
  /** Why it is skipped, or what is left out of it. */
  message?: Message | undefined;
  /** Says so if it is published in place of an override that does not load. */
  warning?: Message | undefined;
  /** Its files of secrets, if it has any. They are published only when they are chosen. */
  secrets?: string[] | undefined;
}

interface Source {
  place: Place;
  listing: SkillListing;
  hashed: HashedFile[];
  note: PublishedNote;
}

export interface PlanStep extends PlanItem {
  source?: Source;
  /** Files of secrets that the user added to the published copy. */
  keep?: string[];
  existing?: ExistingSkill | undefined;
  /** The copy above its source that does not load. */
  override?: SkillCopy;
  /** It is skipped because the published copy was edited. */
  isEdited?: true;
}

export interface PlannedSteps {
  target: Layer;
  steps: PlanStep[];
}

/** A skill that is already in the folder. With a note, it is one that we put there. */
interface ExistingSkill {
  copy: SkillCopy;
  note: PublishedNote | null;
  /** Without the files of secrets that the user added, which `added` lists. */
  digest: string | null;
  added: string[];
  hashed: HashedFile[];
  /** Why it is not known whether it was edited. */
  absent?: Message;
}

type OriginLayer = LayerView & { marks: string[] };

/** Whether a file of secrets is to be published, given its skill's name and its path in the skill. */
export type IncludesSecret = (skill: string, file: string) => boolean;

/** The hash of each file that was read, by its location, for as long as its stamp stays. */
export type KnownHashes = Map<string, { stamp: string; hash: string }>;

interface PlanOptions {
  includesSecret?: IncludesSecret | undefined;
  /** Default: the whole stack. */
  isInPart?: (name: string) => boolean;
  /** For a remembered destination, whose published copies the stack leaves out. */
  mayBeLayer?: boolean;
  /** The agent reads this skill where it is, so a copy would only clash with it. */
  isReadInPlace?: (winner: SkillCopy) => boolean;
  knownHashes?: KnownHashes | undefined;
}

export const layerAt = (folder: string): Layer =>
  newLayer(basename(folder), { kind: 'folder', path: folder });

/** Differs whenever carrying the steps out would do something else. */
export function fingerprintOf(steps: readonly PlanStep[]): string {
  return hashOf(
    JSON.stringify(steps.map(({ action, path, source }) => [action, path, source?.note])),
  );
}

async function hashListed(
  place: Place,
  files: readonly ListedFile[],
  known: KnownHashes | undefined,
): Promise<HashedFile[]> {
  const hashed: HashedFile[] = [];
  for (const { path, stamp } of files) {
    const file = inside(place, path);
    const before = known?.get(locationOf(file));
    const hash = before?.stamp === stamp ? before.hash : hashOf(await readWhole(file));
    known?.set(locationOf(file), { stamp, hash });
    hashed.push({ path, hash });
  }
  return hashed;
}

function refuseUnsafe({ layers }: StackView, folder: string, mayBeLayer: boolean): void {
  const target = realPathOf(folder);
  for (const { layer, backend, problems, copies } of layers) {
    const root = backend.realPath && realPathOf(backend.locate(''));
    if (root && (pathWithin(root, target) !== null || pathWithin(target, root) !== null)) {
      const isInSkill = copies.some(
        ({ realFolder }) => realFolder && pathWithin(realFolder, target) !== null,
      );
      if (!mayBeLayer || isInSkill)
        throw userError('overlap.publish', { folder, layer: layer.name });
    }
    const fault = problems.find(({ severity }) => severity === 'error');
    if (fault) {
      throw userError('layer-unreadable.publish', { layer: layer.name, cause: fault.message });
    }
  }
}

/** Installed packages, `.git` and files of secrets that the user adds to a published copy are no edit. */
async function inspect(
  { backend }: LayerView,
  copy: SkillCopy,
  { knownHashes }: PlanOptions,
): Promise<ExistingSkill> {
  const place = { backend, path: copy.folder };
  const note = isLink(place) ? null : await readNote(place);
  const unknown = { copy, note, digest: null, added: [], hashed: [] };
  if (!note) return unknown;
  try {
    const { files, secrets, outsideLinks, unreadableNames } = await listSkillFiles(place, 'share');
    if (outsideLinks.length + unreadableNames.length > 0) return unknown;
    const hashed = [
      ...(await hashListed(place, files, knownHashes)),
      ...(await hashFiles(place, secrets)),
    ].sort((left, right) => compareText(left.path, right.path));
    const ours = note.secrets ?? (digestOf(hashed) === note.digest ? secrets : []);
    const added = secrets.filter((path) => !ours.includes(path));
    const published = hashed.filter(({ path }) => !added.includes(path));
    return { copy, note, added, hashed: published, digest: digestOf(published) };
  } catch (error) {
    const isAbsent = explainError(error).code === 'not-downloaded';
    return isAbsent ? { ...unknown, absent: errorMessage(asError(error)) } : unknown;
  }
}

async function readSource(
  { backend, copies, marks }: OriginLayer,
  winner: SkillCopy,
  folder: string,
  { includesSecret = () => false, knownHashes }: PlanOptions,
): Promise<Pick<PlanStep, 'message' | 'secrets'> & { source: Source }> {
  const place = { backend, path: winner.folder };
  const skip = withheldFrom(winner, copies);
  const plain = await listSkillFiles(place, 'share', { skip });
  const chosen = plain.secrets.filter((file) => includesSecret(winner.name, file));
  const listing =
    chosen.length > 0
      ? await listSkillFiles(place, 'share', {
          skip,
          includesSecret: (file) => chosen.includes(file),
        })
      : plain;
  const { files, secrets, outsideLinks, unreadableNames } = listing;
  const { folderName: sourceFolder } = parseContext(backend, winner);
  const hashed = await hashListed(place, files, knownHashes);
  const note: PublishedNote = {
    version: 1,
    folder,
    ...(sourceFolder !== winner.name && { sourceFolder }),
    digest: digestOf(hashed),
    executable: files.filter((file) => file.executable).map(({ path }) => path),
    ...(chosen.length > 0 && { secrets: chosen }),
    from: marks,
  };
  const leftOut = [
    outsideLinks.length > 0 && message('publish.links-left-out', { links: listOf(outsideLinks) }),
    secrets.length > 0 && message('publish.secrets-left-out', { files: listOf(secrets) }),
    ...unreadableNames.map((path) => message('left-out.name', { path })),
  ].filter(isMessage);
  return {
    source: { place, listing, hashed, note },
    message: leftOut.length > 0 ? sentences(...leftOut) : undefined,
    secrets: plain.secrets.length > 0 ? plain.secrets : undefined,
  };
}

/** The same files from another layer, or another computer, are no reason to write again. */
const withoutOrigin = (note: PublishedNote | null): string =>
  JSON.stringify({ ...note, from: undefined });

function compareWith(
  { note, digest, added, absent }: ExistingSkill,
  wanted: PublishedNote,
): Pick<PlanStep, 'action' | 'message' | 'keep' | 'isEdited'> {
  if (absent) return { action: 'skip', message: absent };
  const wouldReplace = added.some((path) => wanted.secrets?.includes(path));
  // An edit that has since been made in the stack too is no longer at risk.
  if (wouldReplace || (digest !== note?.digest && digest !== wanted.digest)) {
    return {
      action: 'skip',
      message: message('publish.edited'),
      isEdited: true,
      keep: added,
    };
  }
  return {
    action: withoutOrigin(note) === withoutOrigin(wanted) ? 'unchanged' : 'update',
    keep: added,
  };
}

/** A name that is no valid folder name may come out as another's, such as any two made of emoji. It then gets a number. */
function claimFolder(name: string, claimed: Set<string>): string {
  let folder = folderNameFor(name);
  for (let number = 2; folder !== name && claimed.has(folder); number++)
    folder = numberedName(name, number);
  claimed.add(folder);
  return folder;
}

async function planWinner(
  from: OriginLayer,
  winner: SkillCopy,
  target: LayerView,
  namesakes: readonly ExistingSkill[],
  claimed: Set<string>,
  options: PlanOptions,
): Promise<PlanStep> {
  const [existing, another] = namesakes;
  const folder = existing?.copy.folder ?? claimFolder(winner.name, claimed);
  const item = {
    name: winner.name,
    layer: winner.layer,
    path: existing?.copy.path ?? target.backend.locate(`${folder}/${basename(winner.file)}`),
  };
  const skip = (why: Message): PlanStep => ({ ...item, action: 'skip', message: why });
  const conflict = namesakes.find(({ copy }) => isConflictCopy(copy));
  if (conflict) return skip(message('publish.conflict-copy', { folder: conflict.copy.folder }));
  if (existing && (another || !existing.note)) return skip(message('publish.not-ours'));
  if (!existing && (await isTaken({ backend: target.backend, path: folder })))
    return skip(message('publish.folder-taken', { folder }));

  const read = await readSource(from, winner, folder, options).catch(asError);
  if (read instanceof Error) return skip(errorMessage(read));
  return {
    ...item,
    ...read,
    existing,
    ...(existing ? compareWith(existing, read.source.note) : { action: 'add' }),
  };
}

/** `broken` is the stack's copy, if it has one that does not load: a slip in a file is no wish to withdraw it. */
function planRemoval(existing: ExistingSkill, broken: SkillCopy | undefined): PlanStep {
  const {
    copy: { name, path },
    note,
    digest,
  } = existing;
  if (broken) {
    const { layer } = broken;
    const why = message('publish.does-not-load', { layer, fault: faultOf(broken) ?? '' });
    return { name, path, layer, action: 'skip', message: why };
  }
  if (existing.absent) return { name, path, action: 'skip', message: existing.absent };
  if (digest === note?.digest) return { name, path, action: 'remove', existing };
  return {
    name,
    path,
    action: 'skip',
    message: message('publish.edited-so-kept'),
    existing,
    isEdited: true,
  };
}

/** What it takes for `folder` to hold the stack's winners. With no stack: to hold nothing of ours. */
export async function planPublishing(
  library: Library,
  view: StackView | null,
  folder: string,
  { signal, report }: Job,
  options: PlanOptions = {},
): Promise<PlannedSteps> {
  function tick(done: number, total: number): void {
    signal.throwIfAborted();
    report(message('job.comparing'), done, total);
  }

  const { isInPart = () => true, isReadInPlace, mayBeLayer = false } = options;
  if (view) refuseUnsafe(view, folder, mayBeLayer);
  const layer = layerAt(folder);
  const root = await infoOf({ backend: library.backend(layer), path: '' });
  if (root && root.kind !== 'folder') throw userError('not-a-folder.publish', { folder });
  const target = await library.rescan(layer);

  const winners = view ? visibleWinners(view).filter(({ name }) => isInPart(name)) : [];
  const total = target.copies.length + winners.length;
  const pace = createPacer();
  const existingSkills: ExistingSkill[] = [];
  for (const copy of target.copies) {
    tick(existingSkills.length, total);
    existingSkills.push(await inspect(target, copy, options));
    await pace();
  }

  const byName = Map.groupBy(existingSkills, ({ copy }) => copy.name);
  const claimed = new Set([
    ...winners.map(({ name }) => name),
    ...existingSkills.flatMap(({ copy, note }) => (note ? copy.folder : [])),
  ]);
  const origins = view?.layers.map((one) => ({
    ...one,
    marks: library.originMarks(one.layer, folder),
  }));
  const broken = createBrokenCopies(view?.layers ?? []);
  const steps: PlanStep[] = [];
  for (const winner of winners) {
    tick(existingSkills.length + steps.length, total);
    await pace();
    const { name, path, realFolder } = winner;
    const isThere = byName
      .get(name)
      ?.some(({ copy }) => realFolder && copy.realFolder === realFolder);
    if (mayBeLayer && (isThere || isReadInPlace?.(winner))) {
      const why = message('publish.read-in-place');
      steps.push({ name, path, layer: winner.layer, action: 'unchanged', message: why });
      continue;
    }
    const from = origins?.find((candidate) => candidate.layer.name === winner.layer);
    const copies = view?.find(winner.name)?.copies ?? [];
    const published = byName.get(winner.name)?.find(({ note }) => note);
    const underFolderName = view?.find(published?.note?.sourceFolder ?? '')?.copies ?? [];
    const awaited = [...copies.slice(copies.indexOf(winner)), ...underFolderName].find(
      isUnavailable,
    );
    // The copy below wins only until the one above can be read again.
    if (awaited && published) steps.push(planRemoval(published, awaited));
    else if (from) {
      const namesakes = byName.get(winner.name) ?? [];
      const step = await planWinner(from, winner, target, namesakes, claimed, options);
      const override =
        step.action !== 'skip' && broken.above(winner, published?.note?.sourceFolder);
      steps.push(
        override ? { ...step, override, warning: standInWarning(winner, override) } : step,
      );
    }
    byName.delete(winner.name);
  }
  const leftOver = [...byName.values()].flat().filter(({ note }) => note);
  const removals = leftOver.map((skill) => {
    const { name } = skill.copy;
    const isWanted = view && !view.hiddenBy(name) && isInPart(name) && !view.find(name)?.winner;
    return planRemoval(
      skill,
      isWanted ? broken.highest(name, skill.note?.sourceFolder) : undefined,
    );
  });
  return { target: layer, steps: [...steps, ...removals] };
}
