import { useMutation, useQueryClient, type QueryKey } from '@tanstack/react-query';
import { notifyError } from '../ui/notices.tsx';

/** Saves some fields of a query's data, and shows them at once. */
export function usePatch<Patch extends object>(
  queryKey: QueryKey,
  save: (patch: Patch) => Promise<unknown>,
): (patch: Patch) => void {
  const client = useQueryClient();
  const { mutate } = useMutation({
    mutationFn: save,
    onError(error) {
      notifyError(error);
      return client.invalidateQueries({ queryKey });
    },
  });
  return (patch) => {
    // An answer that is on its way would put the old values back for a moment.
    void client.cancelQueries({ queryKey });
    client.setQueryData<object>(queryKey, (data) => ({ ...data, ...patch }));
    mutate(patch);
  };
}
