/** A core in a process of its own. Its parent calls the router with messages. */
import { createRouterClient } from '@orpc/server';
import { getEachMessage, sendMessage } from 'execa';
import { router } from '../electron/core/api/router.ts';
import { createCore } from '../electron/core/create-core.ts';

const refuse = () => Promise.reject(new Error('Nothing should be opened.'));
const core = createCore({ host: { open: refuse, reveal: refuse } });
const api = createRouterClient(router, { context: { core } });

for await (const request of getEachMessage()) {
  const { path, input } = request as { path: string[]; input: unknown };
  const procedure = path.reduce((node, key) => node[key], Object(api));
  await sendMessage(
    await procedure(input).then(
      (output: unknown) => ({ output }),
      (error: Error) => ({ failure: error.message }),
    ),
  );
}
await core.close();
