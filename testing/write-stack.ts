import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { newLayer, type Stack } from '../shared/stack/stack.ts';
import { writeFiles, type Files } from './folders.ts';

/** A stack of folder layers, lowest first, each written to `<parent>/<its name>`. */
export function writeStack(parent: string, layers: Record<string, Files>, name = 'Test'): Stack {
  const written = Object.entries(layers).map(([layer, files]) => {
    const path = join(parent, layer);
    mkdirSync(path, { recursive: true });
    return newLayer(layer, { kind: 'folder', path: writeFiles(path, files) });
  });
  return { id: name, name, layers: written, allow: null, block: [] };
}
