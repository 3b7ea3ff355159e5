import { setImmediate, setTimeout } from 'node:timers/promises';
import { EventPublisher } from '@orpc/server';
import { appendEvents, type ChatUpdate } from '../../../shared/playground/chat-updates.ts';
import type { Chat } from '../../../shared/playground/chat.ts';

/** Streams have no backpressure, so a fast model's tokens go out twenty times a second. */
const BATCH_MS = 50;

/** Events of one turn are joined, so that a batch stays short. */
function addToBatch(batch: ChatUpdate[], update: ChatUpdate): void {
  const index = batch.findLastIndex(
    (earlier) =>
      earlier.kind !== 'events' || (update.kind === 'events' && earlier.turn === update.turn),
  );
  const earlier = batch[index];
  if (update.kind === 'events' && earlier?.kind === 'events')
    batch[index] = { ...earlier, events: appendEvents(earlier.events, update.events) };
  else batch.push(update);
}

export interface ChatFeed {
  publish: (chat: string, update: ChatUpdate) => void;
  /** The chat as it is now, and then each change to it, until `signal` aborts. */
  follow(chat: string, read: () => Chat, signal?: AbortSignal): AsyncGenerator<ChatUpdate[]>;
}

export function createChatFeed(): ChatFeed {
  // By default it drops the oldest events of a slow reader.
  const publisher = new EventPublisher<Record<string, ChatUpdate>>({ maxBufferedEvents: Infinity });
  return {
    publish: (chat, update) => publisher.publish(chat, update),

    async *follow(chat, read, signal) {
      if (signal?.aborted) return;
      // Reading and subscribing happen in one tick, so that no event falls between them.
      const batch: ChatUpdate[] = [{ kind: 'whole', chat: read() }];
      const updates = publisher.subscribe(chat, { signal });
      // It rejects only when the signal aborts.
      const pull = (): Promise<ChatUpdate | null> =>
        updates.next().then(
          ({ done, value }) => (done ? null : value),
          () => null,
        );
      try {
        for (let next = pull(); !signal?.aborted;) {
          yield batch.splice(0);
          await Promise.all([next, setTimeout(BATCH_MS)]);
          // Every update that is already waiting comes before this does.
          const caughtUp = setImmediate(null);
          for (let update; (update = await Promise.race([next, caughtUp])); next = pull())
            addToBatch(batch, update);
        }
      } finally {
        await updates.return(undefined);
      }
    },
  };
}
