import picomatch from 'picomatch';
import { lastSegment } from '../backends/index.ts';

/** A pattern matches a folder by its name or by its path in the layer, typed with either slash. */
export function exclusionCheck(patterns: readonly string[]): (folder: string) => boolean {
  const globs = patterns
    .map((pattern) =>
      pattern
        .trim()
        .replaceAll('\\', '/')
        .replace(/^\.?\/|\/$/g, '')
        .normalize(),
    )
    .filter((glob) => glob !== '');
  if (globs.length === 0) return () => false;
  const matches = picomatch(globs, { dot: true });
  return (folder) => matches(folder.normalize()) || matches(lastSegment(folder).normalize());
}
