import type { Command } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';

export const commands: Command[] = [
  {
    id: 'new-chat',
    label: 'New chat',
    group: 'Playground',
    run: () => navigate({ screen: 'playground', isNew: true }),
  },
  {
    id: 'draft-skill',
    label: 'Draft a skill with a model',
    group: 'Playground',
    keywords: 'write generate create',
    run: async () => (await import('./task-dialogs.tsx')).openDraftDialog(),
  },
  {
    id: 'recommend-skills',
    label: 'Recommend skills for a task',
    group: 'Playground',
    keywords: 'suggest find',
    run: async () => (await import('./task-dialogs.tsx')).openRecommendDialog(),
  },
];
