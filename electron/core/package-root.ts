import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folder of our package.json, whether this runs from the source or from a bundle. */
export function packageRoot(): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) {
    folder = dirname(folder);
  }
  return folder;
}

/** In the packaged app, files that other programs must read lie beside its archive. */
export function unpackedPath(path: string): string {
  return path.replace(/\bapp\.asar(?=[\\/]|$)/, 'app.asar.unpacked');
}
