import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pathWithin } from '../storage/index.ts';
import { findProgram } from './platform.ts';
import { searchPath } from './script-environment.ts';

const INTERPRETERS = [
  'python3',
  'python',
  'node',
  'ruby',
  'perl',
  'deno',
  'bun',
  'Rscript',
  'java',
];
/** Where `pip install --user` and version managers put what they install, under the home folder. */
const INSTALLED_PACKAGES = [
  '.local/lib',
  'Library/Python',
  '.local/share/uv/python',
  '.local/share/pipx/venvs',
];

/** The installation that a program belongs to, as `~/.pyenv` for `~/.pyenv/shims/python3`. */
function installationOf(program: string): string {
  const folder = dirname(program);
  return ['bin', 'shims'].includes(basename(folder)) ? dirname(folder) : program;
}

/** What scripts must be able to read for their interpreters to start, though it lies in a hidden folder. */
export async function interpreterFolders(env: NodeJS.ProcessEnv, home: string): Promise<string[]> {
  const found = (await Promise.all(INTERPRETERS.map((name) => findProgram(name, env)))).filter(
    (path) => path !== null,
  );
  const programs = [...found, ...(await Promise.all(found.map((path) => realpath(path))))];
  const folders = [
    ...searchPath(env),
    ...programs.map(installationOf),
    ...INSTALLED_PACKAGES.map((path) => join(home, path)),
  ];
  // ~/bin/python is no reason to open the home folder, nor ~/.local/bin/python to open ~/.local/share.
  return [...new Set(folders)].filter(
    (folder) => pathWithin(folder, join(home, '.local')) === null,
  );
}
