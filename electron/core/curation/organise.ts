import { symlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { copySource } from '../../../shared/copy-source.ts';
import { userError } from '../../../shared/errors.ts';
import { messageSchema } from '../../../shared/messages/message-schema.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { lastSegment } from '../backends/index.ts';
import { undoKind } from '../operations/index.ts';
import {
  beside,
  copySkillFiles,
  entryLocationOf,
  inside,
  isLink,
  isOnDisk,
  listSkillFiles,
  locationOf,
  readWhole,
  realLocationOf,
  refuseOverlap,
  type ListOptions,
  type Place,
  type SkillListing,
} from '../skill-files/index.ts';
import { ensureFolder, hashOf } from '../storage/index.ts';
import { changeFile } from './change-files.ts';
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
import { arrivalSchema, keysOf, newArrival, type Arrival } from './follow.ts';
import { withHistory } from './history.ts';
import { linksTo, originalOf, redirectLinks } from './links.ts';
import { checkSkillName, folderNameFor, withName } from './names.ts';
import {
  placeSkill,
  putSkill,
  type OnClash,
  type PutOptions,
  type SkillFileData,
} from './put-skill.ts';
import { placed, stored, storedSkillSchema, type PlacedSkill, type SkillRef } from './skill.ts';
import { enterInTrash, takeSkillFromTrash } from './trash-steps.ts';

export interface CopyOptions {
  /** By default its own, which makes a duplicate. */
  layer?: Layer | undefined;
  name?: string | undefined;
  onClash?: OnClash | undefined;
  /** Written into the copy as well. */
  files?: readonly SkillFileData[] | undefined;
  /** The files of secrets to take into another layer. Within its own, all go along. */
  secrets?: readonly string[] | undefined;
}

export interface CopiedSkill extends PlacedSkill {
  /** The files of secrets that stayed behind, if any did. */
  secretsLeft?: string[];
}

const MOVED = undoKind(
  'moved-skill',
  z.object({
    skill: storedSkillSchema,
    digest: z.string().optional(),
    original: z.string(),
    /** If it replaced a skill: the links that came with it. The others stay, for the skill that returns. */
    ownLinks: z.array(z.string()).optional(),
    label: messageSchema,
    arrival: arrivalSchema,
  }),
);

const RENAMED = undoKind(
  'renamed-skill',
  z.object({
    skill: storedSkillSchema,
    name: z.string(),
    folderName: z.string(),
    /** Its SKILL.md before the rename, and after it. */
    hash: z.string(),
    newHash: z.string(),
    arrival: arrivalSchema,
  }),
);

const isOwnLayer = (change: SkillChange, skill: SkillRef, layer: Layer): boolean =>
  realLocationOf(rootOf(change, layer)) === realLocationOf(rootOf(change, skill.layer));

/** Lists what a copy or a move takes to a layer. It fails rather than leave out something that the author made. */
async function listToTake(
  change: SkillChange,
  skill: SkillRef,
  layer: Layer,
  purpose: 'copy' | 'move',
  includesSecret?: ListOptions['includesSecret'],
): Promise<SkillListing> {
  const plainFiles = !isOnDisk(skill.folder) || !isOnDisk(rootOf(change, layer));
  const listing = await listSkillFiles(skill.folder, purpose, { includesSecret, plainFiles });
  const [[link], [unreadable]] = [listing.outsideLinks, listing.unreadableNames];
  if (link !== undefined) throw userError('link-not-copied', { link });
  if (unreadable !== undefined)
    throw userError('name-not-utf8', { path: locationOf(inside(skill.folder, unreadable)) });
  return listing;
}

export async function copySkill(
  change: SkillChange,
  skill: SkillRef,
  { layer = skill.layer, name, onClash, files, secrets = [] }: CopyOptions,
): Promise<CopiedSkill> {
  if (name !== undefined && name !== skill.name) checkSkillName(name);
  const source = skill.folder;
  const staysInLayer = isOwnLayer(change, skill, layer);
  const listing = await listToTake(
    change,
    skill,
    layer,
    'copy',
    (path) => staysInLayer || secrets.includes(path),
  );
  const options: PutOptions = {
    layer,
    onClash,
    files,
    source,
    name: skill.name,
    rename: name,
    label: message('version.copied', { name: skill.name, layer: skill.layer.name }),
    origin: { kind: 'copy', source: copySource(skill.name, skill.layer.name), at: Date.now() },
    fill: (staged) => copySkillFiles(source, staged, listing, change.signal),
  };
  const copy = placed(await putSkill(change, options, skill));
  return listing.secrets.length > 0 ? { ...copy, secretsLeft: listing.secrets } : copy;
}

/** Copies first and sends the original to the trash after, so that at no moment there is none. */
export async function moveSkill(
  change: SkillChange,
  skill: SkillRef,
  layer: Layer,
  onClash?: OnClash,
): Promise<SkillRef> {
  await releaseFolder(change, skill);
  change.describe(message('change.moved', { name: skill.name, layer: layer.name }));
  const source = skill.folder;
  const real = realLocationOf(source);
  if (isOwnLayer(change, skill, layer)) refuseOverlap(real, real);
  // A link stays a link, unless it must take another name, which would change what it leads to.
  const staysLink =
    isLink(source) &&
    isOnDisk(rootOf(change, layer)) &&
    !(onClash === 'keep-both' && (await contentsOf(change, layer)).byName.has(skill.name));
  const links = await linksTo(change, skill);
  const from = keysOf(change, skill, links);
  const known = isLink(source) ? undefined : await catchUp(change, skill);
  const label = message('version.moved', { layer: skill.layer.name });

  async function fill(staged: Place): Promise<void> {
    if (!staysLink)
      return copySkillFiles(
        source,
        staged,
        await listToTake(change, skill, layer, 'move'),
        change.signal,
      );
    ensureFolder(dirname(locationOf(staged)));
    await symlink(real, locationOf(staged), 'junction');
  }
  const {
    skill: moved,
    renaming,
    replaced,
  } = await placeSkill(change, {
    layer,
    onClash,
    source,
    label,
    fill,
    name: skill.name,
  });
  const original = enterInTrash(change, skill, 'moved');
  await change.move(source, change.trash.placeOf(original));

  const history = staysLink ? undefined : (known ?? crypto.randomUUID());
  const arrival = newArrival();
  const to = keysOf(change, moved, await redirectLinks(change, links, skill, moved, renaming));
  await change.follow({ from, to, given: withHistory(history), renaming, arrival });
  if (history) assignHistory(change, moved.folder, history);
  const digest = history && (await recordVersion(change, moved, label));
  change.onUndo(MOVED, {
    skill: stored(moved, history),
    digest,
    original: original.id,
    ownLinks: replaced && to.entries,
    label,
    arrival,
  });
  return moved;
}

interface NewName {
  name: string;
  folderName: string;
  label: Message;
  /** Its SKILL.md with the new name. */
  rewrite: (old: Uint8Array) => Uint8Array;
  undoes?: Arrival;
}

/** Gives the skill, and then the links to it, as they are afterwards. */
async function giveName(
  change: SkillChange,
  skill: SkillRef,
  { name, folderName, label, rewrite, undoes }: NewName,
): Promise<SkillRef[]> {
  const { layer, fileName } = skill;
  await releaseFolder(change, skill);
  if (name !== skill.name && (await contentsOf(change, layer)).byName.has(name))
    throw userError('name-taken', { name, layer: layer.name });
  const old = await readWhole(inside(skill.folder, fileName));
  const bytes = rewrite(old);
  const [oldHash, newHash] = [hashOf(old), hashOf(bytes)];
  const renamed = { ...skill, name, folder: beside(skill.folder, folderName) };
  const isMoving = renamed.folder.path !== skill.folder.path;
  const links = await linksTo(change, skill);
  const from = keysOf(change, skill, links);
  const history = await catchUp(change, skill);

  await changeFile(change, skill, { path: fileName, bytes, expectedHash: oldHash });
  if (isMoving) await change.move(skill.folder, renamed.folder);
  assignHistory(change, renamed.folder, history);
  await recordVersion(change, renamed, label);

  const renaming = {
    skill: { fileName, from: skill.name, to: name, oldHash, newHash },
    formerFolder: lastSegment(skill.folder.path),
  };
  const redirected = await redirectLinks(change, links, skill, renamed, renaming);
  const arrival = newArrival();
  await change.follow({ from, to: keysOf(change, renamed, redirected), renaming, arrival, undoes });
  if (isMoving || oldHash !== newHash)
    change.onUndo(RENAMED, {
      skill: stored(renamed, history),
      name: skill.name,
      folderName: lastSegment(skill.folder.path),
      hash: oldHash,
      newHash,
      arrival,
    });
  return [renamed, ...redirected];
}

/** The name and the folder together. Renaming a link renames the skill that it leads to, which takes its links along. */
export async function renameSkill(
  change: SkillChange,
  skill: SkillRef,
  name: string,
): Promise<SkillRef> {
  checkSkillName(name);
  openForWriting(change, skill.layer);
  change.describe(message('change.renamed', { from: skill.name, to: name }));
  const [renamed = skill, ...links] = await giveName(
    change,
    (await originalOf(change, skill)) ?? skill,
    {
      name,
      folderName: folderNameFor(name),
      label: message('version.renamed', { name: skill.name }),
      rewrite: (old) => withName(old, name),
    },
  );
  const parentOf = ({ folder }: SkillRef): string => dirname(entryLocationOf(folder));
  const { folder } =
    [renamed, ...links].find((other) => parentOf(other) === parentOf(skill)) ?? renamed;
  return { ...skill, name, folder: beside(skill.folder, lastSegment(folder.path)) };
}

export function registerOrganiseUndo(onUndo: OnSkillUndo): void {
  onUndo(MOVED, async (change, { skill, digest, original, ownLinks, label, arrival }) => {
    const moved = await findUnedited(change, skill, digest);
    await releaseFolder(change, moved);
    const links = await linksTo(change, moved, (entry) => ownLinks?.includes(entry) ?? true);
    const from = keysOf(change, moved, links);
    const newHash = hashOf(await readWhole(inside(moved.folder, moved.fileName)));
    await change.move(moved.folder, change.trash.placeOf(enterInTrash(change, moved, 'undone')));
    const back = await takeSkillFromTrash(change, await change.trash.get(original));

    const { fileName } = back;
    const oldHash = hashOf(await readWhole(inside(back.folder, fileName)));
    const renaming = {
      skill: { fileName, from: moved.name, to: back.name, oldHash: newHash, newHash: oldHash },
    };
    const to = keysOf(change, back, await redirectLinks(change, links, moved, back, renaming));
    await change.follow({ from, to, renaming, undoes: arrival });
    if (skill.history === undefined || isLink(back.folder)) return;
    assignHistory(change, back.folder, skill.history);
    await recordVersion(change, back, undid(label));
  });

  // Edits made since the rename stay: only the name goes back.
  onUndo(RENAMED, async (change, { skill, name, folderName, hash, newHash, arrival }) => {
    const found = await findAgain(change, skill);
    if (found.name !== skill.name) throw userError('cannot-undo.changed', { subject: skill.name });
    await giveName(change, found, {
      name,
      folderName,
      label: undid(message('version.renamed', { name })),
      rewrite: (now) =>
        (hashOf(now) === newHash ? change.content.get(hash) : null) ?? withName(now, name),
      undoes: arrival,
    });
  });
}
