import type { SystemProxy } from './proxy.ts';

export type Fetch = typeof globalThis.fetch;

export const loadHttpLibrary = (): Promise<typeof import('./create-fetch.ts')> =>
  import('./create-fetch.ts');

/** The app's way to the web. Its HTTP library loads with the first request. */
export function lazyFetch(env: NodeJS.ProcessEnv, systemProxy?: SystemProxy): Fetch {
  let loaded: Promise<Fetch> | undefined;
  return async (input, init) => {
    loaded ??= loadHttpLibrary().then(({ createFetch }) => createFetch(env, systemProxy));
    return (await loaded)(input, init);
  };
}
