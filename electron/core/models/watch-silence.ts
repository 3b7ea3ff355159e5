import type { Endpoint } from './endpoint.ts';

export interface SilenceWatch {
  /** Aborted once the server has sent nothing for the endpoint's time limit. */
  signal: AbortSignal;
  fetch: typeof fetch;
  stop(): void;
}

/** It listens for bytes, as the AI SDK hides the pings and comments that say a model is still at work. */
export function watchSilence(endpoint: Endpoint): SilenceWatch {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), endpoint.timeoutMs);
  return {
    signal: silence.signal,
    stop: () => clearTimeout(timer),
    async fetch(url, init) {
      const response = await endpoint.fetch(url, init);
      timer.refresh();
      const listener = new TransformStream<Uint8Array, Uint8Array>({
        transform(bytes, next) {
          timer.refresh();
          next.enqueue(bytes);
        },
      });
      return new Response(response.body?.pipeThrough(listener), response);
    },
  };
}
