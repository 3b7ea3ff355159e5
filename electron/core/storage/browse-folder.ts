import { dirname, join } from 'node:path';
import { readdir, stat } from 'node:fs/promises';

/** More than a person would scroll through; typing the path reaches the rest. */
const SHOWN_ENTRIES = 500;

export interface FolderListing {
  path: string;
  parent: string | null;
  entries: { name: string; path: string; isFolder: boolean }[];
  notShown: number;
}

/** One folder, for the picker that stands in for the system's dialog in a browser. */
export async function browseFolder(path: string, withFiles: boolean): Promise<FolderListing> {
  const items = await readdir(path, { withFileTypes: true });
  const described = await Promise.all(
    items.map(async (item) => {
      const entry = join(path, item.name);
      const target = item.isSymbolicLink() ? await stat(entry).catch(() => item) : item;
      return { name: item.name, path: entry, isFolder: target.isDirectory() };
    }),
  );
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  const entries = described
    .filter(({ isFolder }) => isFolder || withFiles)
    .sort(
      (left, right) =>
        Number(right.isFolder) - Number(left.isFolder) || byName(left.name, right.name),
    );
  return {
    path,
    parent: dirname(path) === path ? null : dirname(path),
    entries: entries.slice(0, SHOWN_ENTRIES),
    notShown: Math.max(0, entries.length - SHOWN_ENTRIES),
  };
}
