import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

/** A path as people type or paste it: perhaps quoted, relative to `base`, or starting with `~`. */
export function resolveUserPath(
  typed: string,
  homeFolder: string,
  base: string = process.cwd(),
): string {
  const quoted = /^\s*"(.*)"\s*$/.exec(typed)?.[1];
  const resolveAs = (path: string): string =>
    resolve(base, /^~($|[\\/])/.test(path) ? join(homeFolder, path.slice(1)) : path);
  if (quoted !== undefined) return resolveAs(quoted);
  // Spaces around a path come from pasting it, unless a name really ends in one.
  const whole = resolveAs(typed.trimStart());
  return /\s$/.test(typed) && !existsSync(whole) ? resolveAs(typed.trim()) : whole;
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
