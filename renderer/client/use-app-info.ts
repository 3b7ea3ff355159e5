import { useQuery } from '@tanstack/react-query';
import { orpc, type Outputs } from './api.ts';

export function useAppInfo(): Outputs['app']['info'] | undefined {
  return useQuery(orpc.app.info.queryOptions({ staleTime: Infinity })).data;
}
