import assert from 'node:assert/strict';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { execa } from 'execa';
import { ROOT } from '../../bin/launcher/launch.cjs';
import { isolatedEnvironment } from '../../testing/environment.ts';
import { makeFolder, removeFolder, writeFiles } from '../../testing/folders.ts';
import { ensureChromium } from '../tools/chromium.ts';

/** The variables of the shell that ran npm: its own Node first, and nothing of this checkout. */
export function usersEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const ownNode = dirname(env.npm_node_execpath ?? process.execPath);
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT));
  const kept = Object.entries(env).filter(([name]) => !/^npm_|^path$/i.test(name));
  return { ...Object.fromEntries(kept), PATH: [ownNode, ...path].join(delimiter) };
}

async function seeTheLibrary(url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: await ensureChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByText('meeting-notes').first().waitFor();
  } finally {
    await browser.close();
  }
}

/** Opens the app, and runs `chat` and `test` on the example skills. */
export async function useCommand(command: string): Promise<void> {
  const home = makeFolder();
  const env = { ...usersEnvironment(isolatedEnvironment(home)), DISPLAY: '', WAYLAND_DISPLAY: '' };
  const options = { cwd: home, env, extendEnv: false, reject: false, timeout: 300_000 } as const;
  const run = execa(options);
  try {
    const chat = await run(command, [
      'chat',
      'Write up my meeting notes',
      '--model',
      'keyword',
      '--json',
    ]);
    assert.equal(chat.exitCode, 0, chat.stderr);
    assert.equal(JSON.parse(chat.stdout).loaded[0]?.name, 'meeting-notes');

    // Keyword matching may miss a case, which is status 1. Every case must have run, though.
    const test = await run(command, ['test', 'meeting-notes', '--model', 'keyword', '--json']);
    assert.ok(test.exitCode === 0 || test.exitCode === 1, test.stderr);
    const { summary } = JSON.parse(test.stdout);
    assert.ok(summary.passed > 0 && summary.errors === 0, JSON.stringify(summary));

    // Only on Linux can the display be taken away, so that the bare command falls back.
    const app = run(command, process.platform === 'linux' ? [] : ['serve']);
    try {
      const { value: line } = await app.iterable()[Symbol.asyncIterator]().next();
      const url = /http:\S+/.exec(String(line))?.[0];
      await seeTheLibrary(url ?? assert.fail(`The app printed no URL. ${(await app).stderr}`));
    } finally {
      app.kill();
      await app;
    }
  } finally {
    removeFolder(home);
  }
}

const CONSUMER = `
  import { createDirectoryLoader, createFilesystemBackend } from 'skillstack';
  import * as langchain from 'skillstack/langchain';
  console.log(typeof createDirectoryLoader, typeof createFilesystemBackend, Object.keys(langchain).length > 0);`;

/** Imports both entries in the project at `folder`, and checks their declarations there. */
export async function useLibrary(folder: string): Promise<void> {
  const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: ['node'] };
  writeFiles(folder, {
    'use.js': CONSUMER,
    'use.ts': CONSUMER,
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['use.ts'] }),
  });
  const { stdout } = await execa('node', ['use.js'], {
    cwd: folder,
    env: usersEnvironment(),
    extendEnv: false,
  });
  assert.equal(stdout, 'function function true');

  const compiler = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  const types = await execa(process.execPath, [compiler, '--pretty', 'false'], {
    cwd: folder,
    reject: false,
  });
  // Faults in other packages' declarations are not ours to mend.
  const faults = types.stdout
    .split('\n')
    .filter((line) => /^(?!node_modules\/(?!skillstack\/))\S/.test(line));
  assert.deepEqual(faults, []);
}
