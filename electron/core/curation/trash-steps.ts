import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import { userError } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { asError, lastSegment } from '../backends/index.ts';
import { skillFileIn } from '../loaders/index.ts';
import { treeStamp, undoKind } from '../operations/index.ts';
import {
  infoOf,
  inside,
  isLink,
  isTaken,
  listSkillFiles,
  locationOf,
  placeAt,
  realLocationOf,
  type Place,
} from '../skill-files/index.ts';
import { pathWithin } from '../storage/index.ts';
import {
  assignHistory,
  catchUp,
  contentsOf,
  findAgain,
  findUnedited,
  openForWriting,
  recordVersion,
  releaseFolder,
  rootOf,
  undid,
  type OnSkillUndo,
  type SkillChange,
} from './change.ts';
import {
  arrivalSchema,
  keysOf,
  newArrival,
  type Arrival,
  type Belongings,
  type SkillKeys,
} from './follow.ts';
import { historyIn, withHistory } from './history.ts';
import { linksTo } from './links.ts';
import { stored, storedSkillSchema, type SkillRef } from './skill.ts';
import type { TrashDetails, TrashItem } from './trash.ts';

const TRASHED = undoKind('trashed', z.object({ trash: z.string() }));

/** A skill that was made, copied or put back. Undo sends it to the trash, for this `reason`. */
export const PLACED = undoKind(
  'placed-skill',
  z.object({
    reason: z.enum(['deleted', 'undone']),
    skill: storedSkillSchema,
    digest: z.string().optional(),
    arrival: arrivalSchema,
    replaced: z.boolean(),
  }),
);

const PUT_BACK_FILE = undoKind(
  'put-back-file',
  z.object({ skill: storedSkillSchema, file: z.string(), stamp: z.string() }),
);

function enter(
  change: SkillChange,
  entry: Omit<TrashItem, 'id' | 'at'>,
  details: TrashDetails,
): TrashItem {
  const outside =
    change.gate.layersAround(realLocationOf(rootOf(change, entry.layer))).length === 0;
  const item = change.trash.enter(entry, { ...details, outside });
  change.afterwards(item.id, () => change.trash.forgetIfEmpty(item));
  return item;
}

/** Lists a skill in the trash. Call it before moving the skill there, so that nothing is ever there unlisted. */
export function enterInTrash(
  change: SkillChange,
  { name, layer, folder }: SkillRef,
  reason: TrashItem['reason'],
  details: TrashDetails = {},
): TrashItem {
  return enter(
    change,
    { name, layer, reason, path: folder.path, kind: isLink(folder) ? 'link' : 'skill' },
    details,
  );
}

/** The item takes along what is kept about its skill, and Undo puts both back. */
export async function followIntoTrash(
  change: SkillChange,
  from: SkillKeys,
  item: TrashItem,
  undoes?: Arrival,
): Promise<void> {
  const to = (belongings: Belongings): void =>
    change.inCommit(() => change.trash.addBelongings(item, belongings));
  await change.follow({ from, to, undoes });
  change.onUndo(TRASHED, { trash: item.id });
}

interface TrashOptions {
  reason?: TrashItem['reason'];
  undoes?: Arrival;
  /** Another skill takes its place, so its links keep something to lead to. */
  isReplaced?: boolean;
}

/** The trash would get only the stub of such a file, and could not give the file back. */
async function refuseIfNotDownloaded(folder: Place): Promise<void> {
  const listing = isLink(folder) ? null : await listSkillFiles(folder, 'show').catch(() => null);
  const [absent] = listing?.notDownloaded ?? [];
  if (absent) throw userError('not-downloaded', { path: locationOf(inside(folder, absent)) });
}

/** Links to it from other layers go too, since they would lead nowhere. */
export async function trashSkill(
  change: SkillChange,
  skill: SkillRef,
  { reason = 'deleted', undoes, isReplaced }: TrashOptions = {},
): Promise<void> {
  await releaseFolder(change, skill);
  await refuseIfNotDownloaded(skill.folder);
  change.describe(message('change.deleted', { name: skill.name, layer: skill.layer.name }));
  const links = isReplaced ? [] : await linksTo(change, skill);
  const gone: string[] = [];
  for (const each of [...links, skill]) {
    // An earlier step of a bulk delete may have taken it as a link.
    if (!(await isTaken(each.folder))) continue;
    openForWriting(change, each.layer);
    const keys = keysOf(change, each);
    const item = enterInTrash(change, each, reason, each === skill ? { links: gone } : {});
    gone.push(item.id);
    await change.move(each.folder, change.trash.placeOf(item));
    await followIntoTrash(change, keys, item, undoes);
  }
}

export async function trashFile(
  change: SkillChange,
  skill: SkillRef,
  file: Place,
  reason: TrashItem['reason'] = 'deleted',
): Promise<void> {
  await refuseIfNotDownloaded(file);
  const owner = {
    history: await catchUp(change, skill),
    file: posix.relative(`/${skill.folder.path}`, `/${file.path}`),
  };
  const name = `${lastSegment(file.path)} from ${skill.name}`;
  const item = enter(
    change,
    { name, reason, kind: 'file', layer: skill.layer, path: file.path },
    { owner },
  );
  await change.move(file, change.trash.placeOf(item));
  change.onUndo(TRASHED, { trash: item.id });
}

async function moveOutOfTrash(change: SkillChange, item: TrashItem, home: Place): Promise<void> {
  if (await isTaken(home)) throw userError('name-taken.put-back', { path: locationOf(home) });
  await change.move(change.trash.placeOf(item), home);
  change.afterwards(item.id, () => change.trash.forgetIfEmpty(item));
}

/** What goes back into a layer that was removed would vanish from sight. */
function openHome(change: SkillChange, item: TrashItem): Place {
  const root = rootOf(change, item.layer);
  if (change.gate.layersAround(realLocationOf(root)).length === 0) {
    if (!change.trash.detailsOf(item).outside)
      throw userError('layer-removed', { layer: item.layer.name, path: locationOf(root) });
    if (!existsSync(locationOf(root)))
      throw userError('layer-missing.write', { layer: item.layer.name, path: locationOf(root) });
  }
  // Whether the layer is read-only is for the gate to say, by today's settings.
  openForWriting(change, { ...item.layer, readOnly: false });
  return inside(root, item.path);
}

/** Only moves the files. */
export async function takeSkillFromTrash(change: SkillChange, item: TrashItem): Promise<SkillRef> {
  const folder = openHome(change, item);
  await moveOutOfTrash(change, item, folder);
  if (!(await infoOf(folder))) throw userError('skill-not-found.link', { name: item.name });
  const entries = await folder.backend.list(folder.path).catch(() => []);
  return {
    name: item.name,
    layer: item.layer,
    folder,
    fileName: skillFileIn(entries)?.name ?? SKILL_FILE,
  };
}

export interface PutBackOptions {
  /** Whatever has taken the item's place goes to the trash in its turn. */
  swap?: boolean;
  /** The links that went with the skill come back too, where their places are free. */
  withLinks?: boolean;
  /** No Undo will have to recognise the skill, so one without a history is not read to start one. */
  isUndo?: boolean;
}

async function putSkillBack(
  change: SkillChange,
  item: TrashItem,
  { swap, isUndo }: PutBackOptions,
  label: Message,
): Promise<void> {
  const home = openHome(change, item);
  const replaced = swap === true && (await isTaken(home));
  if (replaced) {
    const skills = [...(await contentsOf(change, item.layer)).byName.values()];
    const other = skills.find(({ folder }) => folder.path === home.path);
    await trashSkill(
      change,
      other ?? { name: item.name, layer: item.layer, folder: home, fileName: SKILL_FILE },
      { reason: 'replaced', isReplaced: true },
    );
  }
  const skill = await takeSkillFromTrash(change, item);
  const { belongings = { kinds: [], items: [] } } = change.trash.detailsOf(item);
  const to = keysOf(change, skill);
  const arrival = newArrival();
  // Its history may have gone on with the skill that replaced it. Version 1 left it under the folder.
  const own = historyIn(belongings) ?? change.history.idOf(skill.folder);
  const needsNoHistory = item.kind === 'link' || (isUndo && own === undefined);
  if (needsNoHistory || !(await isTaken(inside(skill.folder, skill.fileName)))) {
    await change.follow({ to, given: belongings, isFromTrash: true, arrival });
    return change.onUndo(PLACED, {
      reason: 'deleted',
      skill: stored(skill, undefined),
      arrival,
      replaced,
    });
  }

  const history =
    own !== undefined && !(await isInUseElsewhere(change, own, skill)) ? own : crypto.randomUUID();
  await change.follow({ to, given: withHistory(history, belongings), isFromTrash: true, arrival });
  assignHistory(change, skill.folder, history);
  change.onUndo(PLACED, {
    reason: 'deleted',
    skill: stored(skill, history),
    digest: await recordVersion(change, skill, label),
    arrival,
    replaced,
  });
}

async function isInUseElsewhere(
  change: SkillChange,
  history: string,
  { folder }: SkillRef,
): Promise<boolean> {
  const holder = change.history.folderOf(history);
  return (
    holder !== undefined &&
    holder !== realLocationOf(folder) &&
    (await isTaken(placeAt(holder, change.database)))
  );
}

/** The skill that a file in the trash came from, wherever it is now, and the file's path in it. */
async function ownerOf(
  change: SkillChange,
  item: TrashItem,
): Promise<{ skill: SkillRef; file: string }> {
  const { owner } = change.trash.detailsOf(item);
  const wanted = owner && change.history.folderOf(owner.history);
  for (const layer of [...change.stacks.list().flatMap(({ layers }) => layers), item.layer]) {
    for (const skill of (await contentsOf(change, layer)).byName.values()) {
      const folder = realLocationOf(skill.folder);
      // The skill may have come back in this very change. Version 1 noted only the file's place in its layer.
      const file = owner
        ? (folder === wanted || change.histories.get(folder) === owner.history) && owner.file
        : pathWithin(
            locationOf(skill.folder),
            locationOf(inside(rootOf(change, item.layer), item.path)),
          );
      if (file) return { skill, file };
    }
  }
  throw userError('skill-not-found.put-back', { name: item.name });
}

async function putFileBack(
  change: SkillChange,
  item: TrashItem,
  { swap }: PutBackOptions,
  label: Message,
): Promise<void> {
  const { skill, file } = await ownerOf(change, item);
  const home = inside(skill.folder, file);
  openForWriting(change, skill.layer);
  const history = await catchUp(change, skill);
  if (swap && (await isTaken(home))) await trashFile(change, skill, home, 'replaced');
  await moveOutOfTrash(change, item, home);
  await recordVersion(change, skill, label);
  change.onUndo(PUT_BACK_FILE, {
    skill: stored(skill, history),
    file,
    stamp: await treeStamp(home),
  });
}

export async function putBack(
  change: SkillChange,
  id: string,
  options: PutBackOptions = {},
): Promise<void> {
  const item = await change.trash.get(id);
  change.describe(message('change.put-back', { name: item.name, layer: item.layer.name }));
  await (item.kind === 'file' ? putFileBack : putSkillBack)(
    change,
    item,
    options,
    message('version.put-back', { path: lastSegment(item.path) }),
  );
  for (const link of (options.withLinks && change.trash.detailsOf(item).links) || [])
    await change.part(() => putBack(change, link)).catch(asError);
}

export function registerTrashUndo(onUndo: OnSkillUndo): void {
  onUndo(TRASHED, (change, { trash }) => putBack(change, trash, { isUndo: true }));

  onUndo(PLACED, async (change, { reason, skill, digest, arrival, replaced }) =>
    trashSkill(change, await findUnedited(change, skill, digest), {
      reason,
      undoes: arrival,
      isReplaced: replaced,
    }),
  );

  onUndo(PUT_BACK_FILE, async (change, { skill, file, stamp }) => {
    const found = await findAgain(change, skill);
    const home = inside(found.folder, file);
    if (!(await isTaken(home)) || (await treeStamp(home)) !== stamp)
      throw userError('cannot-undo.changed', { subject: file });
    openForWriting(change, found.layer);
    await trashFile(change, found, home);
    await recordVersion(
      change,
      found,
      undid(message('version.put-back', { path: lastSegment(file) })),
    );
  });
}
