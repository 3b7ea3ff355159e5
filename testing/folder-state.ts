import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every file's text and every link's destination under a folder, by path. Links are not followed. */
export function folderState(folder: string, prefix = ''): Record<string, string> {
  const entries = readdirSync(folder).flatMap((name): [string, string][] => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) return Object.entries(folderState(path, `${prefix}${name}/`));
    return [
      [
        prefix + name,
        stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : readFileSync(path, 'utf8'),
      ],
    ];
  });
  return Object.fromEntries(entries);
}
