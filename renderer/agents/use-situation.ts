import { useLocalStorage } from '@mantine/hooks';

/** What the user says of how their agents run. */
export interface Situation {
  project?: string | undefined;
  contextTokens?: number | undefined;
}

export function useSituation(): [Situation, (change: Situation) => void] {
  const [situation, set] = useLocalStorage<Situation>({
    key: 'agents-situation',
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  return [situation, (change) => set((before) => ({ ...before, ...change }))];
}
