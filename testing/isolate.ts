import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolatedEnvironment } from './environment.ts';

const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'skillstack-home-')));
const environment = isolatedEnvironment(home);
for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
Object.assign(process.env, environment);

fc.configureGlobal({ seed: 20_261_225 });

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
