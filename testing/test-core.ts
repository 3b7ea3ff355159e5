import { onTestFinished } from 'vitest';
import { createCore } from '../electron/core/create-core.ts';
import { isolatedEnvironment } from './environment.ts';
import { makeFolder, removeFolder, type Files } from './folders.ts';
import { writeStack } from './write-stack.ts';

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
