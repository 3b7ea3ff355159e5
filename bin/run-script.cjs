// Runs one of the TypeScript files under scripts/ on a fresh clone, whatever Node started it.
const { delimiter, dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { launch, ROOT } = require('./launcher/launch.cjs');

launch(() => {
  // The tools that a script starts must find the same Node.
  process.env.PATH = `${dirname(process.execPath)}${delimiter}${process.env.PATH}`;
  require('./launcher/checkout.cjs').ensureInstalled(ROOT);
  const script = join(ROOT, String(process.argv[2]));
  process.argv.splice(1, 2, script);
  return import(pathToFileURL(script).href);
});
