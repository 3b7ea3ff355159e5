import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { errorCode } from '../shared/errors.ts';
import { WINDOW_OPEN_LINE } from '../shared/window-open-line.ts';

export type WindowOutcome = { exitCode: number } | { unavailable: string };

const DOWNLOAD_MS = 10 * 60_000;

export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  return process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** The line of a failed program's output that best says why. */
function causeIn({ stderr, shortMessage }: { stderr: string; shortMessage?: string }): string {
  const lines = stripVTControlCharacters(stderr)
    .trim()
    .split(/\s*\n\s*/);
  const line =
    lines.find((text) => /FATAL/.test(text)) ?? lines.find((text) => /error/i.test(text));
  // Chromium starts its lines with a process id, a time and a source file.
  return (line || lines[0] || shortMessage || '').split('\n')[0]?.replace(/^\[.*?\]\s*/, '') ?? '';
}

async function findElectron(root: string): Promise<{ path: string } | { unavailable: string }> {
  const require = createRequire(`${root}/package.json`);
  let installer: string;
  try {
    installer = require.resolve('electron/install.js');
  } catch (error) {
    if (errorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    return { unavailable: 'Electron is not installed' };
  }
  // Left to itself, the package would download on first use and print a stack trace on failure.
  const slow = setTimeout(() => console.error('Downloading Electron, once…'), 3000);
  const download = await execa(process.execPath, [installer], {
    reject: false,
    timeout: DOWNLOAD_MS,
  });
  clearTimeout(slow);
  if (download.failed) {
    return { unavailable: `Electron could not be downloaded (${causeIn(download)})` };
  }
  return { path: String(require('electron')) };
}

/** Runs the desktop app of the package at `root` until it quits, or says why it cannot run. */
export async function runDesktopWindow(
  root: string,
  env: NodeJS.ProcessEnv,
): Promise<WindowOutcome> {
  if (!hasDisplay(env)) return { unavailable: 'There is no display for a window' };
  const electron = await findElectron(root);
  if ('unavailable' in electron) return electron;

  // Chromium refuses to run as root with its sandbox on.
  const args = process.getuid?.() === 0 ? [root, '--no-sandbox'] : [root];
  const running = execa(electron.path, args, {
    // The terminals of some editors set this, and Electron would then be plain Node.
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    extendEnv: false,
    stdin: 'ignore',
    windowsHide: false,
    reject: false,
  });
  let hasOpened = false;
  for await (const line of running) {
    if (line !== WINDOW_OPEN_LINE) continue;
    hasOpened = true;
    console.error(line);
  }
  const result = await running;
  // A second start hands over to the first, and ends well with no window of its own.
  if (!result.failed) return { exitCode: 0 };
  if (!hasOpened) return { unavailable: `Electron could not start (${causeIn(result)})` };
  console.error(`Skillstack ended unexpectedly: ${causeIn(result)}`);
  return { exitCode: 1 };
}
