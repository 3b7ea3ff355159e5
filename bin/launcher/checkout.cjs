const fs = require('node:fs');
const { delimiter, dirname, join, sep } = require('node:path');

const SOURCE_FOLDERS = ['cli', 'electron', 'lib', 'renderer', 'shared', join('scripts', 'build')];
const SOURCE_FILES = ['package.json', 'package-lock.json', join('packaging', 'icon.png')];

/**
 * @param {string} file
 * @returns {string}
 */
function readIfPresent(file) {
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
}

/**
 * The name, size and time of every file that the build reads.
 * @param {string} root
 * @returns {string}
 */
function describeSources(root) {
  let description = '';
  /** @param {string} path */
  const addFile = (path) => {
    const stats = fs.statSync(root + sep + path, { throwIfNoEntry: false });
    description += `${path} ${stats?.size} ${stats?.mtimeMs}\n`;
  };
  /** @param {string} folder */
  const addFolder = (folder) => {
    for (const entry of fs.readdirSync(root + sep + folder, { withFileTypes: true })) {
      if (entry.isDirectory()) addFolder(folder + sep + entry.name);
      else if (!/^\.|\.test\.tsx?$/.test(entry.name)) addFile(folder + sep + entry.name);
    }
  };
  SOURCE_FOLDERS.filter((folder) => fs.existsSync(join(root, folder))).forEach(addFolder);
  SOURCE_FILES.forEach(addFile);
  return description;
}

/**
 * Holds what `describeSources` gave before the last whole build.
 * @param {string} root
 * @returns {string}
 */
function buildStamp(root) {
  return join(root, 'dist', 'sources.txt');
}

/**
 * @param {string} root
 * @returns {boolean}
 */
function isBuildDue(root) {
  return readIfPresent(buildStamp(root)) !== describeSources(root);
}

/**
 * Compares the lock with npm's own record, so that an install by hand counts too.
 * @param {string} root
 * @returns {boolean}
 */
function isInstallDue(root) {
  const record = readIfPresent(join(root, 'node_modules', '.package-lock.json'));
  if (!record) return true;
  const installed = JSON.parse(record).packages;
  /** @type {Record<string, {version: string, optional?: boolean}>} */
  const wanted = JSON.parse(readIfPresent(join(root, 'package-lock.json'))).packages;
  return Object.entries(wanted).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
}

/**
 * @param {string} root
 * @returns {() => void} Releases the lock.
 */
function lockCheckout(root) {
  return require('./lock.cjs').acquireLock(join(root, '.cache', 'setup.lock'));
}

/**
 * @param {string} root
 * @returns {void}
 */
function ensureInstalled(root) {
  if (!isInstallDue(root)) return;
  const release = lockCheckout(root);
  try {
    if (!isInstallDue(root)) return;
    console.error('Installing packages…');
    // On an old Node, npm would leave out the native packages that ask for a newer one.
    process.env.PATH = `${dirname(process.execPath)}${delimiter}${process.env.PATH}`;
    // npm is a batch file on Windows, which only a shell can start.
    const { status } = require('node:child_process').spawnSync(
      'npm ci --include=dev --ignore-scripts --no-global --no-dry-run --loglevel=error',
      { cwd: root, shell: true, stdio: ['ignore', 2, 2] },
    );
    if (status !== 0) throw new Error('"npm ci" failed. Mend the cause above and try again.');
  } finally {
    release();
  }
}

/**
 * In a checkout, installs and builds when that is due. An installed package is used as it is.
 * @param {string} root
 * @returns {void}
 */
function ensureBuilt(root) {
  const buildScript = join(root, 'scripts', 'build.ts');
  if (!fs.existsSync(buildScript)) {
    if (fs.existsSync(join(root, 'dist'))) return;
    throw new Error(
      'This package was not built. Run "npm run build" before "npm pack", or let npm run its scripts when installing from git.',
    );
  }
  if (!isBuildDue(root)) return;
  ensureInstalled(root);
  const { status } = require('node:child_process').spawnSync(
    process.execPath,
    [buildScript, '--if-due'],
    { cwd: root, stdio: ['ignore', 2, 2] },
  );
  if (status !== 0) throw new Error('The build failed. Mend the cause above and try again.');
}

module.exports = {
  buildStamp,
  describeSources,
  ensureBuilt,
  ensureInstalled,
  isBuildDue,
  lockCheckout,
};
