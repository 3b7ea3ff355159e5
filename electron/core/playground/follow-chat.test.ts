import { expect, test } from 'vitest';
import type { ChatUpdate } from '../../../shared/playground/chat-updates.ts';
import type { Chat } from '../../../shared/playground/chat.ts';
import { createChatFeed } from './follow-chat.ts';

const chat = { id: 'a', title: 'A', turns: [] } as unknown as Chat;
const delta = (text: string): ChatUpdate => ({
  kind: 'events',
  turn: 1,
  events: [{ type: 'text-delta', step: 1, text, at: 0 }],
});

test('a slow reader loses nothing, and gets what it missed as one batch, in order', async () => {
  const feed = createChatFeed();
  const batches = feed.follow('a', () => chat);
  expect((await batches.next()).value).toEqual([{ kind: 'whole', chat }]);

  const words = Array.from({ length: 5000 }, (_, index) => `${index} `);
  for (const word of words) feed.publish('a', delta(word));
  feed.publish('other', delta('Not this'));
  feed.publish('a', { kind: 'title', title: 'B' });
  feed.publish('a', delta('After'));
  expect((await batches.next()).value).toEqual([
    delta(words.join('')),
    { kind: 'title', title: 'B' },
    delta('After'),
  ]);

  feed.publish('a', delta('Later'));
  expect((await batches.next()).value).toEqual([delta('Later')]);
  await batches.return(undefined);
});

test.each(['waiting', 'not reading'])(
  'an abort ends the stream of a reader that is %s',
  async (state) => {
    const stop = new AbortController();
    const batches = createChatFeed().follow('a', () => chat, stop.signal);
    await batches.next();
    const pending = state === 'waiting' ? batches.next() : undefined;
    stop.abort();
    expect((await (pending ?? batches.next())).done).toBe(true);
  },
);
