import { readdir } from 'node:fs/promises';
import { basename, delimiter, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { baseEnvironment, searchPath } from './script-environment.ts';

export interface Platform {
  system: string;
  architecture: string;
  shell: string;
  python: { command: string; version: string } | null;
}

const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'macOS',
  win32: 'Windows',
  linux: 'Linux',
};

/** `powershell.exe` is always this version, and models write for version 7 unless they are told. */
const POWERSHELL =
  'Windows PowerShell 5.1 (it has no && or ||, and a variable of the environment is $env:NAME)';

export function findProgram(name: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  return which(name, { path: searchPath(env).join(delimiter), nothrow: true });
}

/** A program from the Microsoft Store can be listed and run, but `stat`, which `which` uses, fails on it. */
async function findStoreProgram(name: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  for (const folder of searchPath(env).filter((path) => /^WindowsApps$/i.test(basename(path)))) {
    const names = await readdir(folder).catch((): string[] => []);
    if (names.includes(`${name}.exe`)) return join(folder, `${name}.exe`);
  }
  return null;
}

async function findPython(env: NodeJS.ProcessEnv): Promise<Platform['python']> {
  const options = { env: baseEnvironment(env), extendEnv: false, reject: false, timeout: 10_000 };
  for (const command of process.platform === 'win32'
    ? ['python', 'py', 'python3']
    : ['python3', 'python']) {
    const path = (await findProgram(command, env)) ?? (await findStoreProgram(command, env));
    if (path === null) continue;
    // Without Apple's developer tools, this one only opens a dialog that offers them.
    const isApplesStub = process.platform === 'darwin' && path === '/usr/bin/python3';
    if (isApplesStub && (await execa('/usr/bin/xcode-select', ['-p'], options)).failed) continue;
    const version = /^Python (3\S*)/.exec(
      (await execa(path, ['--version'], options)).stdout ?? '',
    )?.[1];
    if (version) return { command, version };
  }
  return null;
}

export async function detectPlatform(env: NodeJS.ProcessEnv): Promise<Platform> {
  return {
    system: SYSTEMS[process.platform] ?? process.platform,
    architecture: process.arch,
    shell: process.platform === 'win32' ? POWERSHELL : 'bash',
    python: await findPython(env),
  };
}
