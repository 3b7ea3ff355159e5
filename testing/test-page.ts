import { join } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { onTestFinished } from 'vitest';
import { startLoopbackServer } from '../cli/server/loopback-server.ts';
import type { Core } from '../electron/core/create-core.ts';
import type { Api } from '../renderer/client/api.ts';
import { connectToServer } from '../renderer/client/connection.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** A browser's storage, with room for `limit` characters in each item. */
export function memoryStorage(limit = Infinity): Storage {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (value.length > limit) throw new DOMException('Full', 'QuotaExceededError');
      items.set(key, value);
    },
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
  };
}

/** The page's own connection to a real server, which can stop, and start again on its port. */
export async function connectedPage(core: Core) {
  const folder = join(temporaryFolder({ 'renderer/index.html': 'the page' }), 'renderer');
  let server = await startLoopbackServer(core, folder, 0);
  let isRunning = true;
  const { host, port } = new URL(server.url);
  let token = '';
  const takeToken = () => void (token = new URL(server.url).searchParams.get('token') ?? '');
  takeToken();
  const connection = connectToServer(host, () => token);

  async function start() {
    server = await startLoopbackServer(core, folder, Number(port));
    isRunning = true;
  }
  async function stop() {
    if (!isRunning) return;
    isRunning = false;
    await server.close();
  }
  onTestFinished(() => {
    connection.close();
    return stop();
  });
  return {
    connection,
    api: createORPCClient<Api>(connection.link),
    stop,
    start,
    /** As when the user opens the new address in another tab. */
    takeToken,
  };
}
