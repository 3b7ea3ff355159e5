import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import type { RouterClient } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket as NodeSocket } from 'ws';
import { router, type Router } from '../../electron/core/api/router.ts';
import type { Core } from '../../electron/core/create-core.ts';
import { skillText, writeFiles } from '../../testing/folders.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { testCore } from '../../testing/test-core.ts';
import { startLoopbackServer } from './loopback-server.ts';

async function serve(core: Core) {
  const folder = temporaryFolder({ 'renderer/index.html': 'the page', secret: 'SECRET' });
  const server = await startLoopbackServer(core, join(folder, 'renderer'), 0);
  onTestFinished(() => server.close());
  return new URL(server.url);
}

async function overSocket(core: Core): Promise<RouterClient<Router>> {
  const websocket = new WebSocket((await serve(core)).href.replace('http', 'ws'));
  return createORPCClient(new SocketLink({ websocket }));
}

async function overPort(core: Core): Promise<RouterClient<Router>> {
  const { port1, port2 } = new MessageChannel();
  new RPCHandler(router).upgrade(port1, { context: { core } });
  onTestFinished(() => port2.close());
  return createORPCClient(new PortLink({ port: port2 }));
}

describe.each([
  ['a WebSocket', overSocket],
  ['a MessagePort', overPort],
])('the API over %s', (_name, connect) => {
  const LAYERS = {
    Base: { 'memo/SKILL.md': skillText('memo') },
    Team: { 'memo/SKILL.md': skillText('memo') },
  };

  test('shows the override, and takes a change', async () => {
    const api = await connect(testCore(LAYERS).core);
    await api.stacks.switchSkills({ names: ['memo'], on: false });
    expect((await api.library.rows({ limit: 10 })).rows).toMatchObject([
      {
        name: 'memo',
        hiddenBy: 'block-list',
        marks: [
          { layer: 'Base', state: 'overridden' },
          { layer: 'Team', state: 'wins' },
        ],
      },
    ]);
  });

  test('gives errors with their cause and next step', async () => {
    const { core } = testCore(LAYERS);
    const api = await connect(core);
    await expect(api.stacks.remove({ id: 'default' })).rejects.toMatchObject({
      data: { code: 'last-stack', nextStep: 'Make another one first.' },
    });
    await expect(api.stacks.save({ ...core.stacks.active(), name: ' ' })).rejects.toMatchObject({
      data: { code: 'invalid-input', message: 'A stack needs a name.' },
    });
    await expect(api.app.browse({ path: '~/gone', kind: 'folder' })).rejects.toThrow(
      /There is nothing at .*gone/,
    );
  });

  test('streams a request made before the page listened, and a change on disk', async () => {
    const { core, home } = testCore(LAYERS);
    core.requests.send({ openFile: 'memo.skill' });
    const api = await connect(core);
    await api.library.rows({ limit: 0 });
    const events = await api.app.events();
    expect((await events.next()).value).toMatchObject({ requests: [{ openFile: 'memo.skill' }] });

    writeFiles(home, { 'Team/plan/SKILL.md': skillText('plan') });
    let total = 0;
    for await (const { topics } of events) {
      if (topics.includes('library')) total = (await api.library.rows({ limit: 0 })).total;
      if (total === 2) break;
    }
    expect(total).toBe(2);
  });
});

describe('the loopback server', () => {
  test('opens the socket only with the token, our host and our origin', async () => {
    const url = await serve(testCore({}).core);
    async function opens(search: string, headers: Record<string, string> = {}) {
      const socket = new NodeSocket(`ws://${url.host}/${search}`, { headers });
      const opened = await once(socket, 'open').then(
        () => true,
        () => false,
      );
      socket.terminate();
      return opened;
    }
    expect(url.hostname).toBe('127.0.0.1');
    expect(await opens(url.search, { origin: url.origin })).toBe(true);
    for (const search of ['', '?token=', `?token=${'0'.repeat(48)}`, `?token=${'é'.repeat(48)}`])
      expect(await opens(search)).toBe(false);
    for (const origin of ['http://site.example', 'null', 'http://127.0.0.1:1'])
      expect(await opens(url.search, { origin })).toBe(false);
    expect(await opens(url.search, { host: `site.example:${url.port}` })).toBe(false);
  });

  test('serves the page under the policy, to our host only, and nothing beside it', async () => {
    const url = await serve(testCore({}).core);
    async function request(path: string, headers = {}) {
      const [response] = await once(
        get({ host: url.hostname, port: url.port, path, headers }),
        'response',
      );
      return response.resume();
    }
    expect(await request('/')).toMatchObject({
      statusCode: 200,
      headers: { 'content-security-policy': expect.stringContaining("default-src 'none'") },
    });
    expect((await request('/', { host: `site.example:${url.port}` })).statusCode).toBe(403);
    for (const path of ['/../secret', '/%2e%2e/secret', '/%'])
      expect((await request(path)).statusCode).toBe(404);
  });
});
