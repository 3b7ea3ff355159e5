import { SkillstackError } from '../../../shared/errors.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { asError, attempt, lastSegment, parentPath, readOne } from '../backends/index.ts';
import { isSkillFileName } from '../loaders/index.ts';
import {
  beside,
  inside,
  isLink,
  isTaken,
  locationOf,
  realLocationOf,
  refuseOverlap,
  relocate,
  unfinishedName,
  type Place,
} from '../skill-files/index.ts';
import { UNFINISHED_WRITE } from '../storage/index.ts';
import {
  contentsOf,
  openForWriting,
  releaseFolder,
  rootOf,
  type Change,
  type Skill,
} from './change.ts';
import { clearLeftovers } from './leftovers.ts';
import { checkFilePath, folderNameFor, numberedName, withName } from './names.ts';
import type { Origin } from './origins.ts';
import { fillTrash, refuseIfTaken, sendToTrash, trashEntryFor } from './trash-steps.ts';

export interface SkillFileData {
  /** Within the skill. */
  path: string;
  bytes: Uint8Array;
  executable?: boolean | undefined;
}

/** What to do when the layer already has a skill of that name. A replaced one goes to the trash. */
export type OnClash = 'refuse' | 'replace' | 'keep-both';

export interface PutOptions {
  layer: Layer;
  /** The name that its SKILL.md declares. */
  name: string;
  onClash?: OnClash | undefined;
  /** For the history, such as "Imported". */
  label: string;
  origin?: Origin | null | undefined;
  /** Written after `fill`. */
  files?: readonly SkillFileData[] | undefined;
  /** Fills the hidden folder that will become the skill. */
  fill?: (staged: Place) => Promise<void>;
  /** What `fill` reads, which must not overlap the target. */
  source?: Place;
  /** The name to give it, if not its own. */
  rename?: string | undefined;
}

export interface PlacedSkill {
  name: string;
  /** Its SKILL.md, as the library names the copy. */
  path: string;
}

export function nameTaken(name: string, layer: Layer): SkillstackError {
  return new SkillstackError('name-taken', `${layer.name} already has a skill named ${name}.`, {
    nextStep: 'Choose another name or another layer.',
  });
}

async function chooseTarget(
  change: Change,
  { layer, onClash = 'refuse', ...options }: PutOptions,
): Promise<{ name: string; folder: Place; replaced?: Skill }> {
  const wanted = options.rename ?? options.name;
  const { byName, within } = await contentsOf(change, layer);
  const namesake = byName.get(wanted);
  if (namesake && onClash === 'refuse') throw nameTaken(wanted, layer);
  if (namesake && onClash === 'replace')
    return { name: wanted, folder: namesake.folder, replaced: namesake };
  const only =
    byName.size === 1 && within.get('')?.size === 0 ? [...byName.values()][0] : undefined;
  if (only?.folder.path === '') {
    throw new SkillstackError(
      'skill-is-layer',
      `${locationOf(only.folder)} is itself the skill ${only.name}, so no other can go into it.`,
      {
        nextStep: 'Choose a folder that holds skills, such as the one above it.',
      },
    );
  }
  for (let number = namesake ? 2 : 1; ; number++) {
    const folderName = number === 1 ? folderNameFor(wanted) : numberedName(wanted, number);
    const folder = inside(rootOf(change, layer), folderName);
    // A folder that is not this skill is never replaced, whatever it is called.
    if (!(await isTaken(folder)) && !(namesake && byName.has(folderName)))
      return { name: namesake ? folderName : wanted, folder };
  }
}

/** Gives the spelling of the staged SKILL.md. */
async function stage(staged: Place, name: string, options: PutOptions): Promise<string> {
  const { backend } = staged;
  await options.fill?.(staged);
  for (const { path, bytes, executable = false } of options.files ?? []) {
    await backend.write(inside(staged, checkFilePath(path)).path, bytes, { executable });
  }
  const names = (await backend.list(staged.path)).map((entry) => entry.name);
  const fileName = names.includes(SKILL_FILE) ? SKILL_FILE : names.find(isSkillFileName);
  if (fileName === undefined)
    throw new SkillstackError('no-skill-file', `${options.name} has no ${SKILL_FILE}.`);
  const { path } = inside(staged, fileName);
  if (name !== options.name)
    await backend.write(path, withName(await readOne(backend, path), name));
  return fileName;
}

/**
 * No system swaps two folders in one step. The old one steps aside under a name that scans still
 * find, so that at every moment the layer has the skill, wholly old or wholly new.
 */
async function swap(change: Change, old: Skill, staged: Place): Promise<void> {
  await releaseFolder(change, old);
  await change.history.catchUp(old.folder);
  const item = change.trash.enter(trashEntryFor(old, 'replaced'));
  const aside = beside(
    old.folder,
    `${lastSegment(old.folder.path)}-replaced-${item.id.slice(0, 8)}`,
  );
  await relocate(change.database, old.folder, aside);
  let arrived = false;
  try {
    await relocate(change.database, staged, old.folder);
    arrived = true;
    await fillTrash(change, item, aside);
  } catch (error) {
    if (arrived) await relocate(change.database, old.folder, staged);
    await relocate(change.database, aside, old.folder);
    throw error;
  }
}

async function takeOut(change: Change, skill: Skill): Promise<void> {
  // After an Undo the user may want it back, with whatever they did to it.
  if (!change.rollingBack) return sendToTrash(change, trashEntryFor(skill, 'undone'));
  if (!isLink(skill.folder)) attempt(() => change.origins.set(realLocationOf(skill.folder), null));
  const discarded = beside(skill.folder, unfinishedName());
  await relocate(change.database, skill.folder, discarded);
  await discarded.backend.remove(discarded.path);
}

/** The message should name the place that the user knows, not our hidden folder. */
function asFailureAt(folder: Place, thrown: unknown): Error {
  const error = asError(thrown);
  const paths = ['path', 'dest'].map((key) => String(Reflect.get(error, key)));
  const isOurs = paths.some((path) =>
    path.split(/[\\/]/).some((name) => UNFINISHED_WRITE.test(name)),
  );
  return isOurs ? Object.assign(error, { path: locationOf(folder) }) : error;
}

/** Builds a whole skill in a hidden folder, and only then gives it its place in the layer. */
export async function putSkill(change: Change, options: PutOptions): Promise<Skill & PlacedSkill> {
  const { layer, source, origin = null } = options;
  openForWriting(change, layer);
  const isFirst = !change.contents.has(locationOf(rootOf(change, layer)));
  const { name, folder, replaced } = await chooseTarget(change, options);
  if (source) refuseOverlap(realLocationOf(source), realLocationOf(folder));
  if (isFirst) await clearLeftovers({ ...folder, path: parentPath(folder.path) });

  const staged = beside(folder, unfinishedName());
  let fileName: string;
  try {
    fileName = await stage(staged, name, options);
    if (replaced) await swap(change, replaced, staged);
    else await refuseIfTaken(folder).then(() => relocate(change.database, staged, folder));
  } catch (error) {
    await Promise.allSettled([staged.backend.remove(staged.path)]);
    throw asFailureAt(folder, error);
  }
  const skill = { name, layer, folder, fileName };
  change.reversals.push((undoing) => takeOut(undoing, skill));
  (await contentsOf(change, layer)).byName.set(name, skill);
  if (!isLink(folder)) change.origins.set(realLocationOf(folder), origin);
  await change.history.record(folder, options.label).catch(asError);
  return { ...skill, path: locationOf(inside(folder, fileName)) };
}
