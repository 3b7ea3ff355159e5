import { setTimeout } from 'node:timers/promises';
import { EventPublisher } from '@orpc/server';
import type { DesktopRequest } from './requests.ts';
import type { Channel, Topics } from './topics.ts';

/** Streams have no backpressure, so a burst of changes goes out as one message. */
const QUIET_MS = 40;

export interface AppEvents {
  topics: string[];
  requests: DesktopRequest[];
}

/** What a page must hear of, for as long as it listens. The first batch only says that it is heard. */
export async function* appEvents(
  topics: Topics,
  requests: Channel<DesktopRequest>,
  signal?: AbortSignal,
): AsyncGenerator<AppEvents> {
  const changed = new Set<string>();
  const asked: DesktopRequest[] = [];
  const publisher = new EventPublisher<{ news: null }>({ maxBufferedEvents: 1 });
  const news = publisher.subscribe('news', { signal });
  const subscriptions = [
    topics.subscribe((topic) => {
      changed.add(topic);
      publisher.publish('news', null);
    }),
    requests.subscribe((request) => {
      asked.push(request);
      publisher.publish('news', null);
    }),
  ];
  publisher.publish('news', null);

  try {
    for await (const _ of news) {
      const batch = { topics: [...changed], requests: asked.splice(0) };
      changed.clear();
      yield batch;
      await setTimeout(QUIET_MS);
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}
