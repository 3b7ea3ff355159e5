import { MutationObserver, QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test } from 'vitest';
import { say } from '../../shared/messages/say.ts';
import { testCore } from '../../testing/test-core.ts';
import { connectedPage } from '../../testing/test-page.ts';
import { failureOf } from './failure.ts';
import { followCore } from './follow-core.ts';
import { createQueryClient } from './query-client.ts';

async function openPage() {
  const { core } = testCore({ Base: {} });
  const page = await connectedPage(core);
  const errors: string[] = [];
  const client = createQueryClient(page.connection, (error) =>
    errors.push(say(failureOf(error).message)),
  );
  client.mount();
  const stopped = new AbortController();
  void followCore(page.api, client, () => undefined, stopped.signal);
  const drafts = new QueryObserver(client, {
    queryKey: ['listed'],
    queryFn: () => page.api.editor.drafts(),
    meta: { follows: ['drafts'] },
  });
  const unsubscribe = drafts.subscribe(() => undefined);
  onTestFinished(() => {
    stopped.abort();
    unsubscribe();
    client.unmount();
  });
  const shown = () => drafts.getCurrentResult().data;
  await expect.poll(shown).toEqual([]);
  return { ...page, core, client, errors, drafts, shown };
}

test('a change in the core reaches the queries that follow it', async () => {
  const { core, shown } = await openPage();
  const path = core.drafts.startNew('text');
  await expect.poll(shown).toEqual([path]);
});

test('with the server stopped, an action fails at once and a query keeps what it shows', async () => {
  const { api, client, connection, drafts, errors, stop } = await openPage();
  await stop();
  await expect.poll(connection.state).toBe('unreachable');
  const action = new MutationObserver(client, {
    mutationFn: () => api.editor.startNew({ text: 'text' }),
    onSettled: () => client.invalidateQueries(),
  });
  await expect(action.mutate()).rejects.toMatchObject({ code: 'disconnected' });
  expect(errors).toEqual(['Skillstack is not connected, so this was not done.']);
  expect(drafts.getCurrentResult()).toMatchObject({ status: 'success', data: [] });
});

test('a restarted server refuses the page until it has the new token, and then it catches up', async () => {
  const { core, connection, shown, start, stop, takeToken } = await openPage();
  await stop();
  const path = core.drafts.startNew('text');
  await start();
  await expect.poll(connection.state).toBe('refused');
  takeToken();
  await expect.poll(shown).toEqual([path]);
  expect(connection.state()).toBe('connected');
});
