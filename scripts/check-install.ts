// Installs the package outside the checkout, as a user would, and uses it. See CONTRIBUTING.md.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { ensureBuilt } from '../bin/launcher/checkout.cjs';
import { ROOT } from '../bin/launcher/launch.cjs';
import { makeFolder, removeFolder } from '../testing/folders.ts';
import { useCommand, useLibrary, usersEnvironment } from './install-check/use-installed.ts';

const GIT_URL = `git+${pathToFileURL(ROOT).href}`;
const GLOBAL_COMMAND = process.platform === 'win32' ? 'skillstack' : join('bin', 'skillstack');

ensureBuilt(ROOT);

const env = usersEnvironment();
const npm = (cwd: string, ...args: string[]): Promise<{ stdout: string }> =>
  execa('npm', args, { cwd, env, extendEnv: false });

/** A word on the command line, such as "git", picks the checks that have it in their name. */
async function check(what: string, run: (folder: string) => Promise<void>): Promise<void> {
  if (!what.includes(process.argv[2] ?? '')) return console.log(`skipped: ${what}`);
  const folder = makeFolder({ 'package.json': '{ "type": "module" }' });
  try {
    await run(folder);
    console.log(`passed: ${what}`);
  } catch (error) {
    console.error(`FAILED: ${what}\n`, error instanceof Error ? error.message : error);
    process.exitCode = 1;
  } finally {
    removeFolder(folder);
  }
}

async function pack(into: string): Promise<string> {
  return join(into, (await npm(ROOT, 'pack', '--silent', '--pack-destination', into)).stdout);
}

const { stdout: version } = await execa('node', ['--version'], { env, extendEnv: false });
console.log(`Installing with Node ${version}`);

await check('the packed file, installed globally', async (folder) => {
  await npm(folder, 'install', '--global', '--prefix', folder, await pack(folder));
  await useCommand(join(folder, GLOBAL_COMMAND));
});

await check('the packed file, as a library', async (folder) => {
  await npm(
    folder,
    'install',
    await pack(folder),
    'langchain@1',
    '@langchain/core@1',
    '@types/node@24',
  );
  await useLibrary(folder);
});

await check('the git URL, installed into a project', async (folder) => {
  await npm(folder, 'install', GIT_URL);
  await useCommand(join(folder, 'node_modules', '.bin', 'skillstack'));
});

await check('the git URL, installed globally', async (folder) => {
  await npm(folder, 'install', '--global', '--install-links', '--prefix', folder, GIT_URL);
  await useCommand(join(folder, GLOBAL_COMMAND));
});
