import { existsSync, lstatSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';

/** Where plugins keep what their skills share. The rest may be a whole repository, or other skills. */
const SHARED_FOLDERS = ['scripts', 'bin', 'lib', 'assets', 'templates', 'references'];

/** The Claude Code plugin that a skill's folder belongs to, as in `PLUGIN/skills/NAME`, or null. */
export function pluginRootOf(folder: string): string | null {
  if (!isAbsolute(folder)) return null;
  const above = [0, 1, 2, 3].map((levels) => join(folder, '../'.repeat(levels), '.claude-plugin'));
  const manifest = above.find((path) => existsSync(path));
  return manifest ? dirname(manifest) : null;
}

/** What a skill's scripts may read of its plugin. A link could lead anywhere, so none is followed. */
export function sharedPluginFolders(folder: string): string[] {
  const plugin = pluginRootOf(folder);
  if (plugin === null) return [];
  return SHARED_FOLDERS.map((name) => join(plugin, name)).filter((path) =>
    lstatSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
}
