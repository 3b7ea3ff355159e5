import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { orpc, type Outputs } from '../client/api.ts';

export type FileContent = Outputs['editor']['read'];

/** A file as it is on disk now. Coming back from another program reads it again. */
export function useFileContent(path: string, file: string): UseQueryResult<FileContent> {
  return useQuery(
    orpc.editor.read.queryOptions({
      input: { path, file },
      gcTime: 0,
      refetchOnWindowFocus: true,
      meta: { follows: ['library'] },
    }),
  );
}

export function hashOfContent(content: FileContent): string | null {
  return content.kind === 'text' ? content.hash : null;
}
