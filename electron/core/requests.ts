import { createChannel, type Channel } from './topics.ts';

/** What the desktop asks of the page: a menu's command, or a file that the system opened with us. */
export type DesktopRequest = { command: string } | { openFile: string };

/** Holds requests until a page listens, as a file can be opened before the window has loaded. */
export function createRequests(): Channel<DesktopRequest> {
  const channel = createChannel<DesktopRequest>();
  const waiting: DesktopRequest[] = [];
  let listeners = 0;
  return {
    send: (request) => (listeners > 0 ? channel.send(request) : void waiting.push(request)),
    subscribe(listener) {
      const unsubscribe = channel.subscribe(listener);
      listeners++;
      waiting.splice(0).forEach(listener);
      return () => {
        listeners--;
        unsubscribe();
      };
    },
  };
}
