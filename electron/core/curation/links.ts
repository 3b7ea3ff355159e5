import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { readlink, symlink } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import { isReadOnly, newLayer, OUTSIDE_LAYER } from '../../../shared/stack/stack.ts';
import { attempt, lastSegment } from '../backends/index.ts';
import type { Library } from '../library/index.ts';
import type { Renaming } from '../operations/index.ts';
import {
  beside,
  entryLocationOf,
  inside,
  isLink,
  isOnDisk,
  listSkillFiles,
  locationOf,
  realLocationOf,
} from '../skill-files/index.ts';
import { pathWithin, realPathOf } from '../storage/index.ts';
import { openForWriting, type SkillChange } from './change.ts';
import { keysOf } from './follow.ts';
import type { SkillRef } from './skill.ts';

/** Whether following the link at `entry`, and any after it, passes the link or folder at `other`. */
function leadsThrough(entry: string, other: string): boolean {
  if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const target = resolve(dirname(entry), readlinkSync(entry));
  for (let path = target; path !== dirname(path); path = dirname(path)) {
    const next = join(realPathOf(dirname(path)), basename(path));
    if (next === other || leadsThrough(next, other)) return true;
  }
  return false;
}

/** Whether `other` is a folder apart from the skill's, with a link among its files that leads into the skill. */
async function borrowsFiles(other: SkillRef, skill: SkillRef): Promise<boolean> {
  const root = realLocationOf(other.folder);
  if (root === realLocationOf(skill.folder)) return false;
  const listing = await listSkillFiles(other.folder, 'show').catch(() => null);
  return [other.fileName, ...(listing?.outsideLinks ?? [])]
    .map((path) => join(root, path))
    .some((link) => existsSync(link) && leadsThrough(link, entryLocationOf(skill.folder)));
}

/** It looks at the folders once, when it is first asked, and reads no skill in them. */
export function createAgentLinks(
  library: Library,
  agentFolders: () => string[],
): SkillChange['agentLinks'] {
  type Link = ReturnType<SkillChange['agentLinks']>[number];
  let byTarget: Map<string, Link[]> | undefined;

  function linksIn(path: string): Link[] {
    const entries = attempt(() => readdirSync(path, { withFileTypes: true }));
    if (entries instanceof Error) return [];
    const layer = newLayer(OUTSIDE_LAYER, { kind: 'folder', path });
    const backend = library.backend(layer);
    return entries
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => ({ layer, folder: { backend, path: name } }));
  }

  return (real) => {
    byTarget ??= Map.groupBy(agentFolders().flatMap(linksIn), ({ folder }) =>
      realLocationOf(folder),
    );
    return byTarget.get(real) ?? [];
  };
}

/**
 * The links in saved layers and in agents' folders that lead to a skill's folder, and would lead nowhere once it goes.
 * It fails if a copy depends on that folder in a way that cannot be mended.
 */
export async function linksTo(
  change: SkillChange,
  skill: SkillRef,
  isWanted: (entry: string) => boolean = () => true,
): Promise<SkillRef[]> {
  if (!isOnDisk(skill.folder)) return [];
  const real = realLocationOf(skill.folder);
  const links = new Map<string, SkillRef>();
  const inLayers = (await change.namesakes(skill.name)).copies.map((copy) => copy.skill);
  const inAgentFolders = change.agentLinks(real).map((link) => ({ ...skill, ...link }));
  for (const other of [...inAgentFolders, ...inLayers]) {
    const entry = entryLocationOf(other.folder);
    if (!isOnDisk(other.folder) || !isWanted(entry)) continue;
    const refusal = (): Error =>
      userError('linked-from', { name: skill.name, layer: other.layer.name });
    if (await borrowsFiles(other, skill)) throw refusal();
    const file = realLocationOf(inside(other.folder, other.fileName));
    if (pathWithin(real, file) === null) continue;
    if (isLink(skill.folder) && !leadsThrough(entry, entryLocationOf(skill.folder))) continue;
    if (entry === real && other.folder.path !== '') continue;
    if (
      realLocationOf(other.folder) !== real ||
      other.folder.path === '' ||
      isReadOnly(other.layer)
    )
      throw refusal();
    links.set(entry, other);
  }
  return [...links.values()];
}

/** The skill that a link leads to, if that is in a saved layer too. */
export async function originalOf(
  change: SkillChange,
  link: SkillRef,
): Promise<SkillRef | undefined> {
  if (!isLink(link.folder)) return undefined;
  const real = realLocationOf(link.folder);
  return (await change.namesakes(link.name)).copies.find(
    ({ entry, skill }) => entry === real && skill.folder.path !== '',
  )?.skill;
}

/** Points links at where their skill has gone. One that was named like the skill's folder still is. */
export async function redirectLinks(
  change: SkillChange,
  links: readonly SkillRef[],
  from: SkillRef,
  to: SkillRef,
  renaming?: Renaming,
): Promise<SkillRef[]> {
  const redirected: SkillRef[] = [];
  for (const link of links) {
    if (!isOnDisk(to.folder))
      throw userError('linked-from', { name: from.name, layer: link.layer.name });
    openForWriting(change, link.layer);
    const oldKeys = keysOf(change, link);
    const real = realLocationOf(to.folder);
    const fresh = change.scratch(link.folder);
    if (isAbsolute(await readlink(locationOf(link.folder))))
      await symlink(real, locationOf(fresh), 'junction');
    else await symlink(relative(dirname(entryLocationOf(fresh)), real), locationOf(fresh), 'dir');
    const isNamedAlike = lastSegment(link.folder.path) === lastSegment(from.folder.path);
    const moved = {
      ...link,
      name: to.name,
      folder: isNamedAlike ? beside(link.folder, lastSegment(to.folder.path)) : link.folder,
    };
    await change.move(link.folder, change.scratch(link.folder));
    await change.move(fresh, moved.folder);
    // What goes by the name follows the skill itself.
    await change.follow({
      from: { ...oldKeys, name: undefined },
      to: { ...keysOf(change, moved), name: undefined },
      renaming,
    });
    redirected.push(moved);
  }
  return redirected;
}
