import type { Items, RecordKind } from './records.ts';

/** How a skill's files changed on its way, for whatever refers to them. */
export interface Renaming {
  /** A file or folder within the skill. */
  file?: { from: string; to: string };
  /** The name in its SKILL.md, with that file's hash before and after. */
  skill?: { fileName: string; from: string; to: string; oldHash: string; newHash: string };
  /** The name that the skill's own folder had. */
  formerFolder?: string;
}

/**
 * Something that is kept about a skill. Once it is registered, it follows every rename, move, copy
 * and trip to the trash, in the same commit as the files, and Undo takes it back.
 */
export interface Belonging extends RecordKind {
  /** What goes by `name` is shared by every copy with that name, and stays while one of them does. */
  keyedBy: 'name' | 'path' | 'realFolder';
  /** It stays with the original when the skill is copied. */
  isNotCopied?: boolean;
  /** The id of the stack that an item is for, if it is for one only. */
  stackOf?(item: string): string;
  /** Removes what the values of erased skills point to, unless a skill, or one of `inTrash`, uses it too. */
  erase?(values: unknown[], inTrash: unknown[]): Promise<void>;
  /** For what goes by `realFolder`: how to know its skill again after another program renames the folder. */
  traces?: {
    /** The folders that have a stored record, whether or not a skill is still there. */
    folders(): Set<string>;
    /** The hash of a SKILL.md that the folder had, and when, if that is known. */
    lastSeen(folder: string): { hash: string; at?: number | undefined } | undefined;
  };
  /** For what goes by `name`: a skill's items once it is kept in place of these duplicates. */
  inherit?(items: Items, duplicates: readonly { name: string; folder: string }[]): Items;
  /** A skill's items when it comes back from the trash, if they are not those that it took there. */
  afterTrash?(items: Items): Items;
  adapt?(items: Items, renaming: Renaming): Items;
}
