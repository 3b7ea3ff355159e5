import { symlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { SkillstackError } from '../../../shared/errors.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { childPath, lastSegment } from '../backends/index.ts';
import { isSkillFileName } from '../loaders/index.ts';
import {
  beside,
  copySkillFolder,
  inside,
  isLink,
  isSameEntry,
  locationOf,
  NOTES_FOLDER,
  readWhole,
  realLocationOf,
  refuseOverlap,
  relocate,
  type Place,
} from '../skill-files/index.ts';
import { ensureFolder, hashOf } from '../storage/index.ts';
import { changeFiles, fileIn, trashFile, withHistory } from './change-files.ts';
import {
  contentsOf,
  openForWriting,
  releaseFolder,
  rootOf,
  type Change,
  type Skill,
} from './change.ts';
import { checkNewFilePath, checkSkillName, folderNameFor, withName } from './names.ts';
import {
  nameTaken,
  putSkill,
  type OnClash,
  type PlacedSkill,
  type SkillFileData,
} from './put-skill.ts';
import { refuseIfTaken, trashSkill } from './trash-steps.ts';

export interface CopyOptions {
  /** By default its own, which makes a duplicate. */
  layer?: Layer | undefined;
  name?: string | undefined;
  onClash?: OnClash | undefined;
  /** Written into the copy as well. */
  files?: readonly SkillFileData[] | undefined;
}

export async function copySkill(
  change: Change,
  skill: Skill,
  { layer = skill.layer, name, onClash, files }: CopyOptions,
): Promise<PlacedSkill> {
  if (name !== undefined && name !== skill.name) checkSkillName(name);
  const source = skill.folder;
  const skip = (path: string): boolean =>
    path === NOTES_FOLDER ||
    lastSegment(path) === '.git' ||
    source.otherSkills?.has(childPath(source.path, path)) === true;
  return putSkill(change, {
    layer,
    onClash,
    files,
    source,
    name: skill.name,
    rename: name,
    label: `Copied from ${skill.name} in ${skill.layer.name}`,
    origin: { kind: 'copy', source: `${skill.name} in ${skill.layer.name}`, at: Date.now() },
    fill: (staged) => copySkillFolder(source, staged, skip),
  });
}

function moveRecords(change: Change, from: string, to: string, only?: readonly number[]): void {
  const versions = change.history.move(from, to, only);
  change.origins.move(from, to);
  // A skill that was replaced at `to` keeps its own versions.
  change.reversals.push((undoing) => moveRecords(undoing, to, from, versions));
}

/** Copies first and sends the original to the trash after, so that a kill leaves two, never none. */
export async function moveSkill(
  change: Change,
  skill: Skill,
  layer: Layer,
  onClash?: OnClash,
): Promise<PlacedSkill> {
  await releaseFolder(change, skill);
  const source = skill.folder;
  const root = rootOf(change, layer);
  const real = realLocationOf(source);
  if (realLocationOf(root) === realLocationOf(rootOf(change, skill.layer)))
    refuseOverlap(real, real);
  // A link stays a link, unless it must take another name, which would change what it leads to.
  const relink =
    isLink(source) &&
    root.backend.realPath &&
    !(onClash === 'keep-both' && (await contentsOf(change, layer)).byName.has(skill.name));
  const moved = await putSkill(change, {
    layer,
    onClash,
    source,
    name: skill.name,
    label: `Moved from ${skill.layer.name}`,
    origin: change.origins.get(real),
    async fill(staged) {
      if (!relink) return copySkillFolder(source, staged, () => false);
      ensureFolder(dirname(locationOf(staged)));
      await symlink(real, locationOf(staged), 'junction');
    },
  });
  if (!isLink(source)) moveRecords(change, real, realLocationOf(moved.folder));
  await trashSkill(change, skill, 'moved');
  return moved;
}

async function renameEntry(change: Change, layer: Layer, from: Place, to: Place): Promise<void> {
  openForWriting(change, layer);
  if (!isSameEntry(from, to)) await refuseIfTaken(to);
  await relocate(change.database, from, to);
  change.reversals.push((undoing) => renameEntry(undoing, layer, to, from));
}

/** Tags and the on/off switch go by name, so the new name inherits them. */
function inheritByName({ tags, stacks }: Change, from: string, to: string): void {
  tags.change([to], { add: tags.shared([from]) });
  const add = (names: string[]): string[] =>
    names.includes(from) && !names.includes(to) ? [...names, to] : names;
  for (const stack of stacks.list()) {
    const [allow, block] = [stack.allow && add(stack.allow), add(stack.block)];
    if (allow !== stack.allow || block !== stack.block) stacks.save({ ...stack, allow, block });
  }
}

/** The name and the folder together. */
export async function renameSkill(
  change: Change,
  skill: Skill,
  name: string,
): Promise<PlacedSkill> {
  checkSkillName(name);
  const { layer, fileName } = skill;
  await releaseFolder(change, skill);
  if (name !== skill.name && (await contentsOf(change, layer)).byName.has(name))
    throw nameTaken(name, layer);
  const old = await readWhole(inside(skill.folder, fileName));
  const bytes = withName(old, name);
  const folder = beside(skill.folder, folderNameFor(name));
  if (folder.path !== skill.folder.path) {
    const real = realLocationOf(skill.folder);
    await renameEntry(change, layer, skill.folder, folder);
    moveRecords(change, real, realLocationOf(folder));
  }
  await changeFiles(
    change,
    { ...skill, folder },
    [{ path: fileName, bytes, expectedHash: hashOf(old) }],
    `Renamed from ${skill.name}`,
  );
  inheritByName(change, skill.name, name);
  return { name, path: locationOf(inside(folder, fileName)) };
}

function refuseToLoseSkillFile(skill: Skill, file: Place): void {
  if (file.path.toLowerCase() !== inside(skill.folder, skill.fileName).path.toLowerCase()) return;
  throw new SkillstackError(
    'skill-file-needed',
    `Without its ${skill.fileName}, ${skill.name} would vanish from the library.`,
    {
      nextStep: 'Rename or delete the whole skill instead.',
    },
  );
}

/** A file or a folder within the skill. */
export async function renameFile(
  change: Change,
  skill: Skill,
  from: string,
  typed: string,
): Promise<void> {
  const to = checkNewFilePath(typed);
  const [source, target] = [
    fileIn(skill, from, { follow: false }),
    fileIn(skill, to, { follow: false }),
  ];
  if (!isSkillFileName(to)) refuseToLoseSkillFile(skill, source);
  if (source.path === target.path) return;
  if (target.path.startsWith(`${source.path}/`))
    refuseOverlap(locationOf(source), locationOf(target));
  await withHistory(change, skill, `Renamed ${from} to ${to}`, () =>
    renameEntry(change, skill.layer, source, target),
  );
}

/** A file or a folder within the skill goes to the trash. */
export async function deleteFile(change: Change, skill: Skill, path: string): Promise<void> {
  const file = fileIn(skill, path, { follow: false });
  refuseToLoseSkillFile(skill, file);
  await withHistory(change, skill, `Deleted ${path}`, () => trashFile(change, skill, file));
}
