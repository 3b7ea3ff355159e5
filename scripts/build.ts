import { parseArgs } from 'node:util';
import { PARTS } from './build/parts.ts';

const names = [...PARTS.keys()];
const { positionals } = parseArgs({ allowPositionals: true });

for (const name of positionals.length > 0 ? positionals : names) {
  const buildPart = PARTS.get(name);
  if (!buildPart) {
    console.error(`There is no part named "${name}". The parts are: ${names.join(', ')}.`);
    process.exit(2);
  }
  const start = performance.now();
  await buildPart();
  console.error(`Built ${name} in ${((performance.now() - start) / 1000).toFixed(1)} s`);
}
