import { setTimeout } from 'node:timers/promises';
import type { DesktopRequest } from './requests.ts';
import type { Topics, Channel } from './topics.ts';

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
  let wake: (() => void) | undefined;
  const subscriptions = [
    topics.subscribe((topic) => {
      changed.add(topic);
      wake?.();
    }),
    requests.subscribe((request) => {
      asked.push(request);
      wake?.();
    }),
  ];
  signal?.addEventListener('abort', () => wake?.());

  try {
    while (!signal?.aborted) {
      const batch = { topics: [...changed], requests: asked.splice(0) };
      changed.clear();
      yield batch;
      await setTimeout(QUIET_MS);
      if (changed.size + asked.length === 0 && !signal?.aborted)
        await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}
