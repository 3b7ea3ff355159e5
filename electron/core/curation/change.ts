import { SkillstackError } from '../../../shared/errors.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { isUnder, lastSegment, parentPath } from '../backends/index.ts';
import type { Foundation } from '../foundation.ts';
import type { Library, LocatedCopy } from '../library/index.ts';
import { placeIn, type Place } from '../skill-files/index.ts';
import type { History } from './history.ts';
import type { Origins } from './origins.ts';
import type { Tags } from './tags.ts';
import type { Trash } from './trash.ts';

export interface Stores extends Pick<Foundation, 'database' | 'library' | 'stacks'> {
  history: History;
  origins: Origins;
  tags: Tags;
  trash: Trash;
}

export interface Skill {
  name: string;
  layer: Layer;
  folder: Place;
  /** Its SKILL.md, as spelled on disk. */
  fileName: string;
}

/** Takes one step back. It is a change of its own, so a failed Undo is rolled back too. */
export type Reversal = (change: Change) => Promise<void> | void;

/** What a layer holds, kept current during one change, so that a bulk change scans it once. */
export interface LayerContents {
  byName: Map<string, Skill>;
  /** The skills that lie inside each folder. */
  within: Map<string, Set<string>>;
}

/** One all-or-nothing change in progress. */
export interface Change extends Stores {
  /** In the order of the steps that they reverse. */
  reversals: Reversal[];
  /** True while taking back a change that failed. The disk may be full, so nothing new is stored. */
  rollingBack: boolean;
  /** The layers written to, by root. */
  written: Map<string, Layer>;
  contents: Map<string, LayerContents>;
}

export function startChange(stores: Stores, rollingBack = false): Change {
  return { ...stores, reversals: [], rollingBack, written: new Map(), contents: new Map() };
}

/** Give it the layer's `copies`, or use `skillAt`, before walking the folder. */
export function toSkill(
  { copy, layer, backend }: LocatedCopy,
  copies: readonly SkillCopy[] = [],
): Skill {
  const mayHoldOthers = layer.nested || copy.folder === '';
  const inner = mayHoldOthers
    ? copies.filter(({ folder }) => folder !== copy.folder && isUnder(copy.folder, folder))
    : [];
  const folder = {
    ...placeIn(layer, backend, copy.folder),
    otherSkills: new Set(inner.map((other) => other.folder)),
  };
  return { name: copy.name, layer, folder, fileName: lastSegment(copy.file) };
}

export async function skillAt(library: Library, path: string): Promise<Skill> {
  const located = await library.locate(path);
  return toSkill(located, (await library.layerView(located.layer)).copies);
}

export function rootOf({ library }: Stores, layer: Layer): Place {
  return placeIn(layer, library.backend(layer), '');
}

/** Every write starts here. */
export function openForWriting(change: Change, layer: Layer): void {
  if (layer.readOnly || layer.source.kind === 'git') {
    throw new SkillstackError('read-only-layer', `The layer ${layer.name} is read-only.`, {
      nextStep: 'Make your own copy of the skill in another layer, and change that.',
    });
  }
  change.written.set(change.library.backend(layer).locate(''), layer);
}

function nestingOf(copies: readonly SkillCopy[]): LayerContents['within'] {
  const within = new Map<string, Set<string>>();
  for (const { folder } of copies) {
    for (let above = parentPath(folder); above !== ''; above = parentPath(above)) {
      within.set(above, (within.get(above) ?? new Set<string>()).add(folder));
    }
  }
  return within.set('', new Set(copies.map(({ folder }) => folder).filter(Boolean)));
}

export async function contentsOf(change: Change, layer: Layer): Promise<LayerContents> {
  const root = change.library.backend(layer).locate('');
  const known = change.contents.get(root);
  if (known) return known;
  await change.library.refresh(layer);
  const { copies, backend } = await change.library.layerView(layer);
  // As in precedence: of two with one name, the last that loads counts.
  const ranked = copies.toSorted(
    (left, right) => Number(left.fields !== null) - Number(right.fields !== null),
  );
  const within = nestingOf(copies);
  const skillOf = (copy: SkillCopy): Skill =>
    toSkill({ copy, layer, backend }, within.has(copy.folder) ? copies : []);
  const contents = { within, byName: new Map(ranked.map((copy) => [copy.name, skillOf(copy)])) };
  change.contents.set(root, contents);
  return contents;
}

/** Refuses to take a skill's folder away when more than that skill would go with it. */
export async function releaseFolder(change: Change, { name, layer, folder }: Skill): Promise<void> {
  openForWriting(change, layer);
  if (folder.path === '') {
    throw new SkillstackError(
      'skill-is-layer',
      `${name} is the folder of the layer ${layer.name} itself.`,
      {
        nextStep:
          'Change the layer on the Layers screen, or make a copy of the skill in another layer.',
      },
    );
  }
  const { byName, within } = await contentsOf(change, layer);
  const [inner] = within.get(folder.path) ?? [];
  if (inner !== undefined) {
    throw new SkillstackError(
      'holds-other-skills',
      `The folder of ${name} also holds the skill in ${inner}.`,
      {
        nextStep: 'Move or delete that skill first.',
      },
    );
  }
  if (byName.get(name)?.folder.path === folder.path) byName.delete(name);
  for (let above = parentPath(folder.path); above !== ''; above = parentPath(above))
    within.get(above)?.delete(folder.path);
}
