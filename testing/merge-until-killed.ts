/** Merges the override at a path, and dies as in a power cut at the given step of its writing. */
import fs from 'node:fs';
import { createFingerprintReader } from '../electron/core/compare/compared-files.ts';
import { createCuration } from '../electron/core/curation/create-curation.ts';
import { createFoundation } from '../electron/core/foundation.ts';
import { createOverrides } from '../electron/core/overrides/create-overrides.ts';

const [path = '', fatalStep] = process.argv.slice(2);
const foundation = createFoundation();
const overrides = createOverrides(
  { ...foundation, curation: createCuration(foundation) },
  createFingerprintReader(),
);
const { token } = await overrides.previewMerge(path);

let steps = 0;
for (const name of ['writeFileSync', 'renameSync'] as const) {
  const real = fs[name];
  Reflect.set(fs, name, (...args: unknown[]) => {
    if (++steps === Number(fatalStep)) process.kill(process.pid, 'SIGKILL');
    return Reflect.apply(real, fs, args);
  });
}
await overrides.merge(path, token, ['below']);
await foundation.close();
