import { basename } from 'node:path';
import { errorMessage, userError } from '../../../shared/errors.ts';
import { listOf, message, type Message } from '../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { newLayer, type Layer } from '../../../shared/stack/stack.ts';
import { asError } from '../backends/index.ts';
import { folderNameFor } from '../curation/index.ts';
import type { LayerView, Library, StackView } from '../library/index.ts';
import { withheldFrom } from '../loaders/index.ts';
import {
  infoOf,
  isLink,
  isTaken,
  NOTES_FOLDER,
  placeIn,
  walkSkill,
  type Place,
  type SkillContents,
} from '../skill-files/index.ts';
import { pathWithin, realPathOf } from '../storage/index.ts';
import { digestOf, readNote, type PublishedNote } from './published-note.ts';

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
}

interface Source {
  place: Place;
  files: SkillContents['files'];
  note: PublishedNote;
}

export interface PlanStep extends PlanItem {
  source?: Source;
}

export interface PlannedSteps {
  target: Layer;
  steps: PlanStep[];
}

/** A skill that is already in the folder. With a note, it is one that we put there. */
interface ExistingSkill {
  copy: SkillCopy;
  note: PublishedNote | null;
  digest: string | null;
}

/** Called before each skill, to report progress or to throw for Cancel. */
export type Tick = (done: number, total: number) => void;

function refuseUnsafe({ layers }: StackView, folder: string): void {
  const target = realPathOf(folder);
  for (const { layer, backend, problems } of layers) {
    const root = backend.realPath && realPathOf(backend.locate(''));
    if (root && (pathWithin(root, target) !== null || pathWithin(target, root) !== null)) {
      throw userError('overlap.publish', { folder, layer: layer.name });
    }
    const fault = problems.find(({ severity }) => severity === 'error');
    if (fault) {
      throw userError('layer-unreadable.publish', { layer: layer.name, cause: fault.message });
    }
  }
}

async function inspect({ layer, backend }: LayerView, copy: SkillCopy): Promise<ExistingSkill> {
  const place = placeIn(layer, backend, copy.folder);
  const note = isLink(place) ? null : await readNote(place);
  if (!note) return { copy, note, digest: null };
  const digest = await walkSkill(place, (path) => path === NOTES_FOLDER)
    .then(({ files, outsideLinks }) => (outsideLinks.length > 0 ? null : digestOf(place, files)))
    .catch(() => null);
  return { copy, note, digest };
}

async function readSource(
  { layer, backend, copies }: LayerView,
  winner: SkillCopy,
  folder: string,
): Promise<{ source: Source; message: Message | undefined }> {
  const place = placeIn(layer, backend, winner.folder);
  const withheld = withheldFrom(winner, copies);
  const { files, outsideLinks } = await walkSkill(
    place,
    (path) => path === NOTES_FOLDER || withheld(path),
  );
  const executable = files.filter((file) => file.executable).map(({ path }) => path);
  const note: PublishedNote = {
    version: 1,
    folder,
    digest: await digestOf(place, files),
    executable,
  };
  return {
    source: { place, files, note },
    message:
      outsideLinks.length > 0
        ? message('publish.links-left-out', { links: listOf(outsideLinks) })
        : undefined,
  };
}

function compareWith(
  { note, digest }: ExistingSkill,
  wanted: PublishedNote,
): Pick<PlanItem, 'action' | 'message'> {
  // An edit that has since been made in the stack too is no longer at risk.
  if (digest !== note?.digest && digest !== wanted.digest) {
    return {
      action: 'skip',
      message: message('publish.edited'),
    };
  }
  return { action: JSON.stringify(note) === JSON.stringify(wanted) ? 'unchanged' : 'update' };
}

async function planWinner(
  from: LayerView,
  winner: SkillCopy,
  target: LayerView,
  namesakes: readonly ExistingSkill[],
  claimed: Set<string>,
): Promise<PlanStep> {
  const [existing, another] = namesakes;
  const folder = existing?.copy.folder ?? folderNameFor(winner.name);
  const item = {
    name: winner.name,
    layer: winner.layer,
    path: existing?.copy.path ?? target.backend.locate(`${folder}/${basename(winner.file)}`),
  };
  const skip = (why: Message): PlanStep => ({ ...item, action: 'skip', message: why });
  if (existing && (another || !existing.note)) return skip(message('publish.not-ours'));
  if (
    !existing &&
    (claimed.has(folder) || (await isTaken(placeIn(target.layer, target.backend, folder))))
  )
    return skip(message('publish.folder-taken', { folder }));
  claimed.add(folder);

  const read = await readSource(from, winner, folder).catch(asError);
  if (read instanceof Error) return skip(errorMessage(read));
  return {
    ...item,
    ...read,
    ...(existing ? compareWith(existing, read.source.note) : { action: 'add' }),
  };
}

function planRemoval({ copy: { name, path }, note, digest }: ExistingSkill): PlanStep {
  if (digest === note?.digest) return { name, path, action: 'remove' };
  return {
    name,
    path,
    action: 'skip',
    message: message('publish.edited-so-kept'),
  };
}

/** What it takes for `folder` to hold the stack's winners. With no stack: to hold nothing of ours. */
export async function planPublishing(
  library: Library,
  view: StackView | null,
  folder: string,
  tick: Tick,
): Promise<PlannedSteps> {
  if (view) refuseUnsafe(view, folder);
  const layer = newLayer(basename(folder), { kind: 'folder', path: folder });
  const root = await infoOf(placeIn(layer, library.backend(layer), ''));
  if (root && root.kind !== 'folder') throw userError('not-a-folder.publish', { folder });
  await library.refresh(layer);
  const target = await library.layerView(layer);

  const winners =
    view?.resolutions.flatMap(({ name, winner }) =>
      winner && !view.hiddenBy(name) ? [winner] : [],
    ) ?? [];
  const total = target.copies.length + winners.length;
  const existingSkills: ExistingSkill[] = [];
  for (const copy of target.copies) {
    tick(existingSkills.length, total);
    existingSkills.push(await inspect(target, copy));
  }

  const byName = Map.groupBy(existingSkills, ({ copy }) => copy.name);
  const claimed = new Set<string>();
  const steps: PlanStep[] = [];
  for (const winner of winners) {
    tick(existingSkills.length + steps.length, total);
    const from = view?.layers.find((candidate) => candidate.layer.name === winner.layer);
    if (from)
      steps.push(await planWinner(from, winner, target, byName.get(winner.name) ?? [], claimed));
    byName.delete(winner.name);
  }
  const leftOver = [...byName.values()].flat().filter(({ note }) => note);
  return { target: layer, steps: [...steps, ...leftOver.map(planRemoval)] };
}
