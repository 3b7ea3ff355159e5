import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createCore } from '../electron/core/create-core.ts';
import { newLayer, type Stack } from '../shared/stack/stack.ts';
import { isolatedEnvironment } from './environment.ts';
import { makeFolder, removeFolder, writeFiles, type Files } from './folders.ts';
import { mkdirSync } from 'node:fs';

/** A stack of folder layers, lowest first, each written to `<parent>/<its name>`. */
export function writeStack(parent: string, layers: Record<string, Files>, name = 'Test'): Stack {
  const written = Object.entries(layers).map(([layer, files]) => {
    const path = join(parent, layer);
    mkdirSync(path, { recursive: true });
    return newLayer(layer, { kind: 'folder', path: writeFiles(path, files) });
  });
  return { id: name, name, layers: written, allow: null, block: [] };
}

/** A real core in a temporary home, with `layers` as its active stack. It closes with the test. */
export function testCore(layers?: Record<string, Files>, variables: Record<string, string> = {}) {
  const home = makeFolder();
  const env = { ...isolatedEnvironment(home), ...variables };
  const opened: string[] = [];
  const record = async (path: string) => void opened.push(path);
  const core = createCore({ env, host: { reveal: record, open: record } });
  onTestFinished(async () => {
    await core.close();
    removeFolder(home);
  });
  if (layers) core.stacks.save({ ...writeStack(home, layers), id: 'default' });
  return { core, home, env, opened };
}
