import { setTimeout } from 'node:timers/promises';
import { appendEvents, type ChatUpdate } from '../../../shared/playground/chat-updates.ts';
import type { Chat } from '../../../shared/playground/chat.ts';

/** Streams have no backpressure, so a fast model's tokens go out twenty times a second. */
const BATCH_MS = 50;

/** Events of one turn are joined, so the queue of a slow reader stays short. */
function enqueue(queue: ChatUpdate[], update: ChatUpdate): void {
  const index = queue.findLastIndex(
    (queued) =>
      queued.kind !== 'events' || (update.kind === 'events' && queued.turn === update.turn),
  );
  const queued = queue[index];
  if (update.kind === 'events' && queued?.kind === 'events')
    queue[index] = { ...queued, events: appendEvents(queued.events, update.events) };
  else queue.push(update);
}

/** The chat as it is now, and then each change to it, until `signal` aborts. */
export async function* followChat(
  read: () => Chat,
  subscribe: (listener: (update: ChatUpdate) => void) => () => void,
  signal: AbortSignal | undefined,
): AsyncGenerator<ChatUpdate[]> {
  // Reading and subscribing happen in one tick, so that no event falls between them.
  const queue: ChatUpdate[] = [{ kind: 'whole', chat: read() }];
  let arrival = Promise.withResolvers<void>();
  const unsubscribe = subscribe((update) => {
    enqueue(queue, update);
    arrival.resolve();
  });
  signal?.addEventListener('abort', () => arrival.resolve());

  try {
    while (!signal?.aborted) {
      arrival = Promise.withResolvers();
      yield queue.splice(0);
      await Promise.all([arrival.promise, setTimeout(BATCH_MS)]);
    }
  } finally {
    unsubscribe();
  }
}
