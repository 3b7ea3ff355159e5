import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';

export interface RunningJob<Input> {
  start: (input: Input) => void;
  isRunning: boolean;
  error: unknown;
}

/** A job whose error is shown in place, and that is cancelled when its dialog closes. */
export function useJob<Input = void>(
  job: (signal: AbortSignal, input: Input) => Promise<unknown>,
): RunningJob<Input> {
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const { mutate, isPending, error } = useMutation({
    mutationFn(input: Input) {
      running.current = new AbortController();
      return job(running.current.signal, input);
    },
    meta: { showsError: true },
  });
  return { start: mutate, isRunning: isPending, error };
}
