import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';

/** A call to a provider that the user can give up on. Its error is for the caller to show. */
export function useCancellable<Data>(
  call: (signal: AbortSignal) => Promise<Data>,
): UseMutationResult<Data, Error, void> & { cancel: () => void } {
  const running = useRef<AbortController>(null);
  const mutation = useMutation({
    meta: { showsError: true },
    mutationFn() {
      running.current?.abort();
      running.current = new AbortController();
      return call(running.current.signal);
    },
  });
  useEffect(() => () => running.current?.abort(), []);

  function cancel(): void {
    running.current?.abort();
    mutation.reset();
  }
  return { ...mutation, cancel };
}
