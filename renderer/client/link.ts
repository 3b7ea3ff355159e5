import type { ClientLink } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import ReconnectingSocket from 'partysocket/ws';
import { MESSAGE_CODES_HEADER } from '../../shared/messages/codes-header.ts';

type Link = ClientLink<Record<never, never>>;

const HEADERS = { [MESSAGE_CODES_HEADER]: 'true' };

const TOKEN_KEY = 'skillstack-token';

/** The preload passes the other end to Electron's main process. */
function desktopLink(): Link {
  const { port1, port2 } = new MessageChannel();
  window.postMessage('skillstack-connect', '*', [port2]);
  port1.start();
  return new PortLink({ port: port1, headers: HEADERS });
}

/** The token is kept for reloads and new tabs, and taken out of the address and the history. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given) {
    localStorage.setItem(TOKEN_KEY, given);
    history.replaceState(null, '', location.pathname + location.hash);
  }
  return localStorage.getItem(TOKEN_KEY) ?? '';
}

function browserLink(): Link {
  const socket = new ReconnectingSocket(
    `ws://${location.host}/?token=${encodeURIComponent(takeToken())}`,
    [],
    {
      minReconnectionDelay: 300,
      maxReconnectionDelay: 3000,
      connectionTimeout: 30_000,
    },
  );
  // A Blob is read asynchronously, which could put messages out of order.
  socket.binaryType = 'arraybuffer';
  return new SocketLink({
    headers: HEADERS,
    websocket: socket as unknown as WebSocket,
    interceptors: [
      async (call) => {
        if (socket.readyState !== WebSocket.OPEN) {
          await new Promise((resolve) => socket.addEventListener('open', resolve, { once: true }));
        }
        return call.next();
      },
    ],
  });
}

const isDesktop = location.protocol === 'app:';

/** A call made while the connection is down waits for it. One under way when it drops fails. */
export function createLink(): Link {
  return isDesktop ? desktopLink() : browserLink();
}
