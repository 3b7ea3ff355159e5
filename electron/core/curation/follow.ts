import { z } from 'zod';
import {
  isSameValue,
  NEW_NAME,
  VACATED_NAMES,
  type Belonging,
  type Change,
  type Items,
  type RecordBatch,
  type Renaming,
} from '../operations/index.ts';
import { entryLocationOf, isLink, realLocationOf } from '../skill-files/index.ts';
import type { Namesakes } from './namesakes.ts';
import { placed, type SkillRef } from './skill.ts';

const keptItemSchema = z.object({
  kind: z.string(),
  item: z.string(),
  value: z.unknown(),
  /** Another copy had the name too, so the item is also that copy's. */
  stayed: z.boolean().optional(),
});

/** What is kept about a skill, while it is on its way or in the trash. Kinds that it does not list are left as they are. */
export const belongingsSchema = z.object({
  kinds: z.array(z.string()),
  items: z.array(keptItemSchema),
});

/** What a skill brought to a name that others may share, and what that name had before and after. Undo needs all three. */
export const arrivalSchema = z.object({
  brought: z.array(keptItemSchema),
  before: z.array(keptItemSchema),
  after: z.array(keptItemSchema),
});

type KeptItem = z.infer<typeof keptItemSchema>;
export type Belongings = z.infer<typeof belongingsSchema>;
export type Arrival = z.infer<typeof arrivalSchema>;

export const valuesOf = ({ items }: Belongings, kind: string): unknown[] =>
  items.filter((kept) => kept.kind === kind).map(({ value }) => value);

export const newArrival = (): Arrival => ({ brought: [], before: [], after: [] });

/** The keys under which things are kept about a skill. Take them while the skill is in that place. */
export interface SkillKeys {
  name?: string | undefined;
  path: string;
  /** A link has none: what goes by the real folder belongs to the skill that it leads to. */
  realFolder?: string | undefined;
  /** Its folder's own entry, and those of the links that go with it. */
  entries: string[];
  /** The ids of the saved stacks that it is in. */
  stacks: string[];
}

export function keysOf(
  { gate }: Change,
  skill: SkillRef,
  links: readonly SkillRef[] = [],
): SkillKeys {
  const all = [skill, ...links];
  const entries = all.map(({ folder }) => entryLocationOf(folder));
  const roots = all.map(({ folder }) => realLocationOf({ ...folder, path: '' }));
  return {
    ...placed(skill),
    realFolder: isLink(skill.folder) ? undefined : realLocationOf(skill.folder),
    entries,
    stacks: [...entries, ...roots].flatMap((location) =>
      gate.layersAround(location).map(({ stack }) => stack),
    ),
  };
}

/** One skill's way from one place to another. */
export interface Passage {
  /** Missing for a skill that is new, or that comes from the trash. */
  from?: SkillKeys;
  /** A function takes the belongings into the trash. */
  to: SkillKeys | ((belongings: Belongings) => void);
  /** The skill at `from` stays, and keeps everything too. */
  isCopy?: boolean;
  /** These kinds come from here, and not from `from`. */
  given?: Belongings;
  isFromTrash?: boolean;
  renaming?: Renaming | undefined;
  /** Filled in at the commit. */
  arrival?: Arrival;
  /** For an Undo: the arrival that this takes back. */
  undoes?: Arrival;
}

const targetOf = ({ to }: Passage): SkillKeys | undefined =>
  typeof to === 'function' ? undefined : to;

/** Whether a copy has the name: in that stack or, for what is kept for all stacks, in any. */
type IsHeld = (keys: SkillKeys, stack: string | undefined) => boolean;

const asItems = (kept: readonly KeptItem[], { id }: Belonging): Items =>
  new Map(kept.filter(({ kind }) => kind === id).map(({ item, value }) => [item, value]));

const asKept = (items: Items, { id }: Belonging): KeptItem[] =>
  [...items].map(([item, value]) => ({ kind: id, item, value }));

const isForItsStacks = (kind: Belonging, { stacks }: SkillKeys, item: string): boolean =>
  !kind.stackOf || stacks.includes(kind.stackOf(item));

const hasSameItems = (kind: Belonging, from: SkillKeys, to: SkillKeys): boolean =>
  from[kind.keyedBy] === to[kind.keyedBy] &&
  (!kind.stackOf || new Set(from.stacks).symmetricDifference(new Set(to.stacks)).size === 0);

/** The items under a skill's key, without those for stacks that it is not in. */
function itemsOf(records: RecordBatch, kind: Belonging, keys: SkillKeys): Items {
  const key = keys[kind.keyedBy];
  const all = key === undefined ? [] : [...records.get(kind, key)];
  return new Map(all.filter(([item]) => isForItsStacks(kind, keys, item)));
}

/** Gives what the skill takes along, and the job that clears its old keys. */
function pickUp(
  records: RecordBatch,
  kind: Belonging,
  { from, undoes, isCopy }: Passage,
  isHeld: IsHeld,
): { taken: KeptItem[]; clear: () => void } {
  const key = from?.[kind.keyedBy];
  if (!from || key === undefined) return { taken: [], clear: () => undefined };
  const now = itemsOf(records, kind, from);
  const stays = (item: string): boolean =>
    kind.keyedBy === 'name' && isHeld(from, kind.stackOf?.(item));
  // An Undo takes back what the skill brought, with any later edits, and gives the name what it had before.
  const { brought, before, after } = undoes ?? newArrival();
  const [had, arrived] = [asItems(before, kind), asItems(after, kind)];
  const isEdited = (item: string): boolean => !isSameValue(now.get(item), arrived.get(item));
  return {
    taken: [
      ...brought.filter((kept) => kept.kind === kind.id && !isEdited(kept.item)),
      ...asKept(now, kind)
        .filter(({ item }) => isEdited(item))
        .map((kept) => ({ ...kept, stayed: !undoes && stays(kept.item) })),
    ],
    clear() {
      if (isCopy) return;
      // What the name had for another copy does not outlive that copy.
      const ownerless = asItems(
        before.filter(({ stayed }) => !stayed),
        kind,
      );
      for (const item of new Set([...now.keys(), ...had.keys()]))
        if (!stays(item)) records.put(kind, key, item, ownerless.get(item));
        else if (!isEdited(item)) records.put(kind, key, item, had.get(item));
    },
  };
}

/** What another copy has under the name is added to, never replaced. */
function putDown(
  records: RecordBatch,
  kind: Belonging,
  to: SkillKeys,
  taken: KeptItem[],
  passage: Passage,
  isHeld: IsHeld,
): void {
  const key = to[kind.keyedBy];
  if (key === undefined) return;
  const isShared = (item: string): boolean =>
    kind.keyedBy === 'name' && isHeld(to, kind.stackOf?.(item));
  // An item that stayed on this very name may have been edited since, and the edit counts.
  const isReturning = !passage.from || passage.undoes !== undefined;
  const wanted = asItems(
    taken.filter(({ item, stayed }) => !(isReturning && stayed && isShared(item))),
    kind,
  );
  const brought = (passage.isFromTrash ? kind.afterTrash?.(wanted) : undefined) ?? wanted;
  const items = (passage.renaming && kind.adapt?.(brought, passage.renaming)) ?? brought;
  const before = itemsOf(records, kind, to);
  for (const item of new Set([...before.keys(), ...items.keys()]))
    if (isForItsStacks(kind, to, item) && !(isShared(item) && before.has(item)))
      records.put(kind, key, item, items.get(item));
}

/** Everything is picked up before anything is put down, so one skill may take the place that another leaves. */
function settle(
  records: RecordBatch,
  kinds: readonly Belonging[],
  passages: readonly Passage[],
  heldByOthers: IsHeld,
): void {
  const byName = (ends: (SkillKeys | undefined)[]): Map<string | undefined, SkillKeys[]> =>
    Map.groupBy(
      ends.filter((keys) => keys !== undefined),
      ({ name }) => name,
    );

  const leaving = byName(passages.map(({ from }) => from));
  const staying = byName([
    ...passages.map(targetOf),
    ...passages.map(({ from, isCopy }) => (isCopy ? from : undefined)),
  ]);
  const heldWith =
    (ends: typeof leaving): IsHeld =>
    (keys, stack) =>
      // A skill outside every stack, such as a published copy, never has a name to itself.
      keys.stacks.length === 0 ||
      heldByOthers(keys, stack) ||
      (ends.get(keys.name) ?? []).some(({ stacks }) =>
        stack === undefined ? stacks.length > 0 : stacks.includes(stack),
      );

  const moves = passages.flatMap((passage) =>
    kinds.flatMap((kind) => {
      const { from, given, renaming } = passage;
      if (passage.isCopy && kind.isNotCopied) return [];
      const to = targetOf(passage);
      const isGiven = given?.kinds.includes(kind.id) ?? false;
      if (!isGiven && from && to && hasSameItems(kind, from, to) && !(renaming && kind.adapt))
        return [];
      const { taken, clear } = pickUp(records, kind, passage, heldWith(staying));
      // A new skill inherits nothing from one that another program removed from its folder.
      const startsAfresh = !from && passage.isCopy === true && kind.keyedBy === 'realFolder';
      const carries = isGiven || startsAfresh || from?.[kind.keyedBy] !== undefined;
      return {
        passage,
        kind,
        to,
        clear,
        carries,
        taken: isGiven ? (given?.items ?? []).filter((kept) => kept.kind === kind.id) : taken,
      };
    }),
  );
  for (const { clear } of moves) clear();

  for (const { passage, kind, to, taken, carries } of moves) {
    if (!to) continue;
    const arrival = kind.keyedBy === 'name' ? passage.arrival : undefined;
    for (const kept of arrival ? asKept(itemsOf(records, kind, to), kind) : [])
      arrival?.before.push({ ...kept, stayed: heldWith(leaving)(to, kind.stackOf?.(kept.item)) });
    if (carries) putDown(records, kind, to, taken, passage, heldWith(leaving));
    arrival?.after.push(...asKept(itemsOf(records, kind, to), kind));
    arrival?.brought.push(...taken);
  }
  for (const [{ to }, own] of Map.groupBy(
    moves.filter(({ carries }) => carries),
    ({ passage }) => passage,
  ))
    if (typeof to === 'function')
      to({ kinds: own.map(({ kind }) => kind.id), items: own.flatMap(({ taken }) => taken) });
}

/** Gathers a change's passages, and settles them all at its commit. */
export function createFollower(
  change: Change,
  kinds: readonly Belonging[],
  namesakes: Namesakes,
): (passage: Passage) => Promise<void> {
  const passages: Passage[] = [];
  const found = new Map<string | undefined, Awaited<ReturnType<Namesakes>>>();
  /** For each passage, the name that it leaves without a copy, if it does. */
  const vacated = new Map<Passage, string[]>();
  let isSettled = false;

  function settleOnce(records: RecordBatch): void {
    if (isSettled) return;
    isSettled = true;
    const ends = passages.flatMap((passage) => [passage.from, targetOf(passage)]);
    const moving = new Set(ends.flatMap((keys) => keys?.entries ?? []));
    const heldByOthers: IsHeld = ({ name }, stack) => {
      const { copies = [], unsure } = found.get(name) ?? {};
      const others = copies.filter(({ entry }) => !moving.has(entry));
      return stack === undefined
        ? others.length > 0
        : others.some((copy) => copy.stack === stack) || unsure?.has(stack) === true;
    };
    settle(records, kinds, passages, heldByOthers);

    const arriving = new Set(passages.map((passage) => targetOf(passage)?.name));
    for (const passage of passages) {
      const { from } = passage;
      if (
        from?.name &&
        from.stacks.length > 0 &&
        !arriving.has(from.name) &&
        !heldByOthers(from, undefined)
      )
        vacated.get(passage)?.push(from.name.normalize());
    }
  }

  return async (passage) => {
    const { from, to, given } = passage;
    const touchesNames =
      from !== undefined ||
      kinds.some(({ id, keyedBy }) => keyedBy === 'name' && given?.kinds.includes(id));
    for (const keys of touchesNames ? [from, to] : [])
      if (typeof keys === 'object' && keys.name !== undefined && keys.stacks.length > 0)
        found.set(keys.name, await namesakes(keys.name));
    if (from?.name !== undefined && !passage.isCopy && from.name !== targetOf(passage)?.name) {
      const names: string[] = [];
      vacated.set(passage, names);
      change.onUndo(VACATED_NAMES, names);
      const newName = targetOf(passage)?.name;
      if (newName !== undefined)
        change.onUndo(NEW_NAME, { from: from.name, to: newName, entries: from.entries });
    }
    passages.push(passage);
    change.onFailure(() => passages.pop());
    change.editRecords(settleOnce);
  };
}
