// The launcher runs on an old Node and before `npm ci`, so it is plain CommonJS with no packages.
const { join } = require('node:path');

const ROOT = join(__dirname, '..', '..');

/** Set for the second process, which then knows that its IPC channel leads to the first. */
const RELAUNCHED = 'SKILLSTACK_RELAUNCHED';

/**
 * SQLite's binding crashes before 22, and the scripts need Node to run TypeScript.
 * @param {string} version
 * @returns {boolean}
 */
function isSupported(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 18);
}

/**
 * Runs this command again under `node`, and ends as that ends.
 * @param {string} node
 * @returns {void}
 */
function relaunch(node) {
  const { spawn } = require('node:child_process');
  const child = spawn(node, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, [RELAUNCHED]: '1' },
  });
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // A terminal sends Ctrl+C to both processes, and a second one would cut the clean-up short.
    const sentToBoth = signal === 'SIGINT' && [0, 2].some(require('node:tty').isatty);
    if (!sentToBoth) child.kill(signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, forward);
  child.on('error', fail);
  child.on('exit', (status, signal) => {
    if (!signal) process.exit(status);
    process.exitCode = 1;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/**
 * SIGKILL cannot be forwarded, so the second process watches for the first to go.
 * @returns {void}
 */
function endWithFirstProcess() {
  delete process.env[RELAUNCHED];
  process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.channel?.unref();
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function fail(error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

/**
 * Calls `start` on a supported Node: this one, or else conda-forge's.
 * @param {() => Promise<unknown>} start
 * @returns {void}
 */
function launch(start) {
  try {
    if (isSupported(process.versions.node)) {
      if (process.env[RELAUNCHED]) endWithFirstProcess();
      void start();
    } else if (process.env[RELAUNCHED]) {
      fail(`${process.execPath} is too old for Skillstack. Delete its folder and try again.`);
    } else {
      relaunch(require('./newer-node.cjs').newerNode(ROOT));
    }
  } catch (error) {
    fail(error);
  }
}

module.exports = { launch, ROOT };
