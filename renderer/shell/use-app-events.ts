import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { api } from '../client/api.ts';
import { followCore, type DesktopRequest } from '../client/follow-core.ts';

/** Keeps what is on screen in step with the core. */
export function useAppEvents(onRequest: (request: DesktopRequest) => void): void {
  const client = useQueryClient();
  const handleRequest = useEffectEvent(onRequest);

  useEffect(() => {
    const stopped = new AbortController();
    void followCore(api, client, (request) => handleRequest(request), stopped.signal);
    return () => stopped.abort();
  }, [client]);
}
