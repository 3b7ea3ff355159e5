import { isAbsolute, join, relative, resolve, sep } from 'node:path';

/** A path as people type or paste it: perhaps quoted, relative to `base`, or starting with `~`. */
export function resolveUserPath(
  typed: string,
  homeFolder: string,
  base: string = process.cwd(),
): string {
  const path = typed.replace(/^\s*"(.*)"\s*$/, '$1');
  return resolve(base, /^~($|[\\/])/.test(path) ? join(homeFolder, path.slice(1)) : path);
}

/**
 * Where `path` lies within `folder`, with `/` (`''` for the folder itself), or null when outside.
 * It compares whole segments and does not resolve links: give it real paths.
 */
export function pathWithin(folder: string, path: string): string | null {
  const way = relative(folder, path);
  const segments = way.split(sep);
  return segments[0] === '..' || isAbsolute(way) ? null : segments.join('/');
}
