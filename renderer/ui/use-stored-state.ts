import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import type { z } from 'zod';

function read<State>(text: string | null, schema: z.ZodType<State>, initial: State): State {
  try {
    return schema.parse(JSON.parse(text ?? ''));
  } catch {
    return initial;
  }
}

/** State that outlives its screen. It is read once, so remount the component when `key` changes. */
export function useStoredState<State>(
  storage: Storage,
  key: string,
  schema: z.ZodType<State>,
  initial: State,
): [State, Dispatch<SetStateAction<State>>] {
  const [state, setState] = useState(() => read(storage.getItem(key), schema, initial));
  useEffect(() => storage.setItem(key, JSON.stringify(state)), [storage, key, state]);
  return [state, setState];
}
