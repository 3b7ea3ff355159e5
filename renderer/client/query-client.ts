import { MutationCache, QueryClient, type Query } from '@tanstack/react-query';
import { notifyError } from '../ui/notices.tsx';

declare module '@tanstack/react-query' {
  interface Register {
    /** Topics that outdate this query, beside the name of its own API. */
    queryMeta: { follows?: string[] };
    /** Set where the screen shows the mutation's error itself. */
    mutationMeta: { showsError?: boolean };
  }
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    // The core is on this computer, so being offline changes nothing.
    defaultOptions: {
      queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
      mutations: { networkMode: 'always' },
    },
    mutationCache: new MutationCache({
      onError(error, _variables, _result, { options }) {
        if (!options.meta?.showsError && !options.onError) notifyError(error);
      },
    }),
  });
}

function follows(query: Query, topics: readonly string[]): boolean {
  const [path] = query.queryKey;
  const own: unknown = Array.isArray(path) ? path[0] : path;
  return topics.some((topic) => topic === own || query.meta?.follows?.includes(topic));
}

/** Fetches again what these topics outdate or, without topics, everything. */
export async function refreshQueries(
  client: QueryClient,
  topics?: readonly string[],
): Promise<void> {
  const predicate = (query: Query): boolean => !topics || follows(query, topics);
  // A first fetch that is under way would otherwise be reused, with what it read before the change.
  const underWay = client.getQueryCache().findAll({ predicate, fetchStatus: 'fetching' });
  await Promise.allSettled(underWay.flatMap(({ promise }) => promise ?? []));
  await client.invalidateQueries({ predicate }, { cancelRefetch: false });
}
