import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { packageRoot } from '../electron/core/package-root.ts';

const folder = join(packageRoot(), 'dist', 'preload');

test("the built preload is one CommonJS file, and relays only its own page's port", async ({
  page,
}) => {
  expect(readdirSync(folder).filter((name) => name.endsWith('js'))).toEqual(['preload.cjs']);
  await page.setContent('<iframe></iframe>');

  const outcome = await page.evaluate(
    async (preload) => {
      const channels: string[] = [];
      const ipcRenderer = {
        postMessage(channel: string, _message: unknown, [port]: MessagePort[]) {
          channels.push(channel);
          port!.onmessage = ({ data }) => port!.postMessage(`${data} reached the main process`);
        },
      };
      // As in Electron's sandbox: the file is a function's body, and there are no other modules.
      const require = (name: string) => (name === 'electron' ? { ipcRenderer } : undefined);
      // oxlint-disable-next-line no-implied-eval
      new Function('require', preload)(require);

      const connect = `parent.postMessage('skillstack-connect', '*', [new MessageChannel().port2])`;
      (frames[0] as typeof window).eval(connect);
      postMessage('something-else', '*', [new MessageChannel().port2]);
      postMessage('skillstack-connect', '*');
      const { port1, port2 } = new MessageChannel();
      postMessage('skillstack-connect', '*', [port2]);
      port1.postMessage('A request');
      const answer = await new Promise(
        (resolve) => (port1.onmessage = ({ data }) => resolve(data)),
      );
      return { channels, answer };
    },
    readFileSync(join(folder, 'preload.cjs'), 'utf8'),
  );
  expect(outcome).toEqual({
    channels: ['skillstack-connect'],
    answer: 'A request reached the main process',
  });
});
