import { userError } from '../../../shared/errors.ts';

// On Windows a backslash is a separator too, and a colon names a drive or a hidden stream.
const LEADS_OUT =
  process.platform === 'win32'
    ? /^[\\/]|(^|[\\/])\.\.[ .]*([\\/]|$)|[:\0]/
    : /^\/|(^|\/)\.\.(\/|$)|\0/;

export function checkPath(path: string): string {
  if (!LEADS_OUT.test(path)) return path;
  throw userError('path-outside.folder', { path: JSON.stringify(path) });
}

export function childPath(folder: string, name: string): string {
  return folder === '' || name === '' ? folder + name : `${folder}/${name}`;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether `path` is `folder` or lies under it. */
export function isUnder(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}
