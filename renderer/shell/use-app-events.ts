import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { api, type Outputs } from '../client/api.ts';
import { refreshQueries } from '../client/query-client.ts';

type Batch = Outputs['app']['events'] extends AsyncIterable<infer Item> ? Item : never;
export type DesktopRequest = Batch['requests'][number];

/** A shorter outage than this is not worth a banner. */
const GRACE_MS = 2000;
const RETRY_MS = 200;

/** Keeps what is on screen in step with the core. Returns whether the core can be reached. */
export function useAppEvents(onRequest: (request: DesktopRequest) => void): boolean {
  const client = useQueryClient();
  const [connected, setConnected] = useState(true);
  const handleRequest = useEffectEvent(onRequest);

  useEffect(() => {
    const stopped = new AbortController();
    async function listen(missedEvents: boolean): Promise<void> {
      const grace = setTimeout(() => setConnected(false), GRACE_MS);
      const events = await api.app
        .events(undefined, { signal: stopped.signal })
        .finally(() => clearTimeout(grace));
      setConnected(true);
      if (missedEvents) void refreshQueries(client);
      for await (const { topics, requests } of events) {
        if (topics.length > 0) void refreshQueries(client, topics);
        for (const request of requests) handleRequest(request);
      }
    }
    void (async () => {
      for (let attempt = 0; !stopped.signal.aborted; attempt++) {
        // The stream ends or fails when the connection drops, and either way it is opened again.
        await Promise.allSettled([listen(attempt > 0)]);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    })();
    return () => stopped.abort();
  }, [client]);

  return connected;
}
