import { basename, dirname } from 'node:path';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { childPath, createFilesystemBackend, type Backend } from '../backends/index.ts';
import { NOTE_FILE, readNote, type PublishedNote } from '../skill-files/index.ts';
import { pathWithin } from '../storage/index.ts';
import { originMarks } from './origin-marks.ts';
import type { LayerView } from './stack-view.ts';

/** Such as `.claude/skills`, from the home folder. No colleague publishes there. */
const OWN_TOOLS_FOLDER = /^\.[^/]+\/(.+\/)?skills?\//;

/** The note of each of these skills that Skillstack published. */
async function notesOf<Skill extends { folder: string; realFolder: string }>(
  backend: Backend,
  skills: readonly Skill[],
): Promise<Map<Skill, PublishedNote>> {
  // Most skills have no note, and this is much quicker than reads that fail.
  const infos = await backend.stat(skills.map(({ folder }) => childPath(folder, NOTE_FILE)));
  const notes = new Map<Skill, PublishedNote>();
  for (const skill of skills.filter((_, at) => !(infos[at] instanceof Error))) {
    const note = await readNote({ backend, path: skill.folder }, basename(skill.realFolder));
    if (note) notes.set(skill, note);
  }
  return notes;
}

/** Whether Skillstack published the skill in this folder on disk. */
export async function isPublished(realFolder: string): Promise<boolean> {
  const notes = await notesOf(createFilesystemBackend(realFolder), [{ folder: '', realFolder }]);
  return notes.size > 0;
}

/**
 * The published copies that do not count as a stack's own: all in the folders that it is delivered
 * to, and elsewhere any that would override the skill that it came from. The rest are someone else's.
 */
export async function deliveredCopies(
  layers: readonly LayerView[],
  realDestinations: readonly string[],
  homeFolder: string,
): Promise<Set<SkillCopy>> {
  const folders = new Set(realDestinations);
  const delivered = new Set<SkillCopy>();
  if (layers.length < 2 && folders.size === 0) return delivered;

  const marksIn = new Map<string, string[]>();
  function cameFromHere({ path }: SkillCopy, folder: string, { from }: PublishedNote): boolean {
    if (OWN_TOOLS_FOLDER.test(pathWithin(homeFolder, path) ?? '')) return true;
    const marks =
      marksIn.get(folder) ?? layers.flatMap(({ layer }) => originMarks(layer, folder, homeFolder));
    marksIn.set(folder, marks);
    return marks.some((mark) => from?.includes(mark));
  }

  const below = new Map<string, SkillCopy>();
  const isInDestination = (realFolder: string): boolean =>
    folders.size > 0 && folders.has(dirname(realFolder));
  function mayBeDelivered(copy: SkillCopy): copy is SkillCopy & { realFolder: string } {
    const { name, realFolder } = copy;
    if (realFolder === undefined) return false;
    const lower = below.get(name);
    return isInDestination(realFolder) || (lower !== undefined && lower.realFolder !== realFolder);
  }

  for (const { layer, backend, copies } of layers) {
    const asked = layer.source.kind === 'folder' ? copies.filter(mayBeDelivered) : [];
    for (const [copy, note] of await notesOf(backend, asked)) {
      const { realFolder } = copy;
      if (isInDestination(realFolder) || cameFromHere(copy, dirname(realFolder), note))
        delivered.add(copy);
    }
    for (const copy of copies) if (!delivered.has(copy)) below.set(copy.name, copy);
  }
  return delivered;
}

export function withoutCopies(layer: LayerView, left: ReadonlySet<SkillCopy>): LayerView {
  if (left.size === 0) return layer;
  return { ...layer, copies: layer.copies.filter((copy) => !left.has(copy)) };
}
