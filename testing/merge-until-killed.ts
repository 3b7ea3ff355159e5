/** Merges the override at a path, and dies as in a power cut at the given step of its writing. */
import fs from 'node:fs';
import { createAuthoring } from '../electron/core/authoring/create-authoring.ts';
import { createFoundation } from '../electron/core/foundation.ts';
import { createOverrides } from '../electron/core/teams/overrides.ts';
import { createPrintReader } from '../electron/core/teams/skill-files.ts';

const [path = '', fatalStep] = process.argv.slice(2);
const foundation = createFoundation();
const overrides = createOverrides(
  { ...foundation, authoring: createAuthoring(foundation) },
  createPrintReader(),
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
