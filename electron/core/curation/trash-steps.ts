import { SkillstackError } from '../../../shared/errors.ts';
import { attempt } from '../backends/index.ts';
import {
  inside,
  isLink,
  isTaken,
  locationOf,
  realLocationOf,
  relocate,
  type Place,
} from '../skill-files/index.ts';
import { openForWriting, releaseFolder, rootOf, type Change, type Skill } from './change.ts';
import type { TrashItem } from './trash.ts';

const originKey = ({ id }: TrashItem): string => `trash:${id}`;
const homeOf = (change: Change, { layer, path }: TrashItem): Place =>
  inside(rootOf(change, layer), path);

export async function refuseIfTaken(
  place: Place,
  nextStep = 'Choose another name.',
): Promise<void> {
  if (await isTaken(place))
    throw new SkillstackError('name-taken', `There is already something at ${locationOf(place)}.`, {
      nextStep,
    });
}

/** Moves `from` into the slot of an item that was entered beforehand. */
export async function fillTrash(change: Change, item: TrashItem, from: Place): Promise<void> {
  try {
    await relocate(change.database, from, change.trash.placeOf(item));
  } catch (error) {
    await change.trash.erase(item);
    throw error;
  }
  change.reversals.push((undoing) => putBack(undoing, item.id));
  if (item.kind === 'skill')
    attempt(() => change.origins.move(realLocationOf(homeOf(change, item)), originKey(item)));
}

export async function sendToTrash(
  change: Change,
  entry: Omit<TrashItem, 'id' | 'at'>,
): Promise<void> {
  openForWriting(change, entry.layer);
  const item = change.trash.enter(entry);
  await fillTrash(change, item, homeOf(change, item));
}

export function trashEntryFor(
  { name, layer, folder }: Skill,
  reason: TrashItem['reason'],
): Omit<TrashItem, 'id' | 'at'> {
  return { name, layer, reason, path: folder.path, kind: isLink(folder) ? 'link' : 'skill' };
}

export async function trashSkill(
  change: Change,
  skill: Skill,
  reason: TrashItem['reason'] = 'deleted',
): Promise<void> {
  await releaseFolder(change, skill);
  await sendToTrash(change, trashEntryFor(skill, reason));
}

/** With `swap`, whatever has taken the item's place goes to the trash in its turn. */
export async function putBack(change: Change, id: string, { swap = false } = {}): Promise<void> {
  const item = await change.trash.get(id);
  const { name, layer, kind, path } = item;
  const home = homeOf(change, item);
  openForWriting(change, layer);
  if (swap && (await isTaken(home))) {
    if (kind === 'file') await sendToTrash(change, { name, layer, kind, path, reason: 'replaced' });
    else await trashSkill(change, { name, layer, folder: home, fileName: '' }, 'replaced');
  }
  await refuseIfTaken(home, 'Open the trash to swap the two.');
  await relocate(change.database, change.trash.placeOf(item), home);
  change.reversals.push((undoing) => sendToTrash(undoing, item));
  if (kind === 'skill') attempt(() => change.origins.move(originKey(item), realLocationOf(home)));
  await change.trash.erase(item);
}
