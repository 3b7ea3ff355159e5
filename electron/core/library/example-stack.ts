import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newLayer, type Stack } from '../../../shared/stack/stack.ts';

/** The examples are copied so that they can be edited, and an upgrade cannot undo the edits. */
function copyOnce(source: string, dataFolder: string): string {
  const target = join(dataFolder, 'examples');
  if (existsSync(target)) return target;
  mkdirSync(dataFolder, { recursive: true });
  const staging = mkdtempSync(join(dataFolder, '.examples-'));
  try {
    cpSync(source, staging, { recursive: true });
    renameSync(staging, target);
  } catch (error) {
    rmSync(staging, { recursive: true, force: true });
    // Another process may have been first.
    if (!existsSync(target)) throw error;
  }
  return target;
}

/** The stack of a first launch. */
export function exampleStack(examplesFolder: string, dataFolder: string): Stack {
  const folder = copyOnce(examplesFolder, dataFolder);
  return {
    id: 'default',
    name: 'My skills',
    layers: [
      newLayer('Base', { kind: 'folder', path: join(folder, 'base') }),
      newLayer('Team', { kind: 'folder', path: join(folder, 'team') }),
    ],
    allow: null,
    block: [],
  };
}
