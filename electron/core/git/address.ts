import { isAbsolute } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { userError } from '../../../shared/errors.ts';

export interface GitAddress {
  url: string;
  /** A branch, tag or commit; empty for the default branch. */
  ref: string;
  subfolder: string;
  /** What follows `/tree/` in a link to a web page. Only the server knows where the ref ends. */
  refAndFolder?: string;
}

const WITH_SCHEME = /^(?:https?|ssh|git\+ssh|git):\/\/(?:[^-/@][^/@]*@)?[^-/@\s][^\s@/]*\/\S/i;
const FILE_URL = /^file:\/\/./i;
const SSH_SHORTHAND = /^\w[\w.-]*@\w[\w.-]*:[^-:\s]/;
const SSH_ALIAS = /^\w[\w.-]+:[^-:/\\\s]\S*$/;
const WITHOUT_SCHEME = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)\/\S/i;
const WEB_PAGE = /^(https?:\/\/[^/]+\/[^/]+\/.+?)(?:\/-)?\/(tree|blob)\/([^?#]+)/i;
const CONTROL_CHARACTER = /\p{Cc}/u;

function tidy(typed: string): string {
  return typed
    .trim()
    .replace(/^git clone\s+/, '')
    .replace(/^(["'])(.*)\1$/, '$2');
}

/** Whether the text names a repository by address, and so is not a path on this computer. */
export function isGitUrl(typed: string): boolean {
  const text = tidy(typed);
  return /^[a-z][a-z+]+:\/\//i.test(text) || SSH_SHORTHAND.test(text) || WITHOUT_SCHEME.test(text);
}

/** The text without the names and passwords that its web addresses hold. */
export function withoutLogin(text: string): string {
  return text.replaceAll(/(https?:\/\/)[^/\s]*@/gi, '$1');
}

/** Refuses whatever git or ssh could take for an option, or for the name of a program to run. */
export function checkUrl(url: string): string {
  const isKnown =
    isAbsolute(url) ||
    [WITH_SCHEME, FILE_URL, SSH_SHORTHAND, SSH_ALIAS].some((form) => form.test(url));
  if (isKnown && !CONTROL_CHARACTER.test(url)) return url;
  throw userError('git-bad-url', { url: JSON.stringify(withoutLogin(url)) });
}

/** With `/` between segments and none at the ends. It cannot lead out of the repository. */
export function cleanSubfolder(typed: string): string {
  const segments = typed
    .trim()
    .split(/[\\/]/)
    .filter((segment) => segment !== '' && segment !== '.');
  if (!segments.some((segment) => /^[. ]+$|\p{Cc}/u.test(segment))) return segments.join('/');
  throw userError('git-bad-subfolder.outside', { folder: JSON.stringify(typed) });
}

/** Reads an address as people paste it: a clone URL, perhaps with `#ref`, or a folder's web page. */
export function parseGitAddress(
  typed: string,
  given: { ref?: string; subfolder?: string } = {},
): GitAddress {
  const text = tidy(typed).replace(WITHOUT_SCHEME, 'https://$&');
  const ref = given.ref?.trim() ?? '';
  const subfolder = cleanSubfolder(given.subfolder ?? '');
  if (isAbsolute(text)) return { url: checkUrl(text), ref, subfolder };

  const [, repository, view, rest] = WEB_PAGE.exec(text) ?? [];
  if (repository && rest) {
    const path = cleanSubfolder(unescapeUrl(view === 'blob' ? rest.replace(/[^/]*$/, '') : rest));
    return { url: checkUrl(repository), ref, subfolder, refAndFolder: path };
  }
  const [url = '', fragment = ''] = text.split('#');
  return {
    url: checkUrl(url.replace(/^(https?:[^?]*)\?.*/i, '$1')),
    ref: ref || (fragment === 'readme' ? '' : fragment),
    subfolder,
  };
}

export function repositoryName(url: string): string {
  return /([^/\\:]+?)(?:[/\\]?\.git)?[/\\]*$/.exec(url)?.[1] ?? url;
}
