import { useQuery } from '@tanstack/react-query';
import { orpc, type Outputs } from './api.ts';

/** The saved stacks and the active one; undefined until they have loaded. */
export function useStacks(): Outputs['stacks']['list'] | undefined {
  return useQuery(orpc.stacks.list.queryOptions({ staleTime: Infinity })).data;
}
