import { delimiter } from 'node:path';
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

export function findProgram(name: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  return which(name, { path: searchPath(env).join(delimiter), nothrow: true });
}

async function findPython(env: NodeJS.ProcessEnv): Promise<Platform['python']> {
  const options = { env: baseEnvironment(env), extendEnv: false, reject: false, timeout: 10_000 };
  for (const command of process.platform === 'win32'
    ? ['python', 'py', 'python3']
    : ['python3', 'python']) {
    const path = await findProgram(command, env);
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
    shell: process.platform === 'win32' ? 'PowerShell' : 'bash',
    python: await findPython(env),
  };
}
