import type { Command } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';

export const commands: Command[] = [
  {
    id: 'tests-all-runs',
    label: 'Show all test runs',
    group: 'Tests',
    keywords: 'results evals history',
    run: () => navigate({ screen: 'tests' }),
  },
];
