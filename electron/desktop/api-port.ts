import { onError } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import { RequestHeadersPlugin } from '@orpc/server/plugins';
import { ipcMain } from 'electron';
import { router } from '../core/api/router.ts';
import type { Core } from '../core/create-core.ts';
import { APP_URL } from './app-protocol.ts';
import { CONNECT_CHANNEL } from './connect-channel.ts';
import type { Log } from './log.ts';

/** Answers the API on each port that the app's own page sends. A reload sends a new one. */
export function serveApi(core: Core, log: Log): void {
  const handler = new RPCHandler(router, {
    plugins: [new RequestHeadersPlugin()],
    clientInterceptors: [onError((error, { path }) => log.failure(path.join('.'), error))],
  });
  ipcMain.on(CONNECT_CHANNEL, ({ ports: [port], senderFrame }) => {
    if (!port) return;
    if (!senderFrame || senderFrame.parent || !senderFrame.url.startsWith(APP_URL)) {
      port.close();
      return;
    }
    handler.upgrade(port, { context: { core } });
    port.start();
  });
}
