import type { Command } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';

const DIALOGS = [
  { id: 'new-skill', open: 'new', label: 'New skill…', keywords: 'create template' },
  {
    id: 'import-skills',
    open: 'import',
    label: 'Import skills…',
    keywords: 'zip git folder install',
  },
  { id: 'open-project', open: 'project', label: 'Open a project…', keywords: 'folder repository' },
  {
    id: 'agent-folders',
    open: 'agent-folders',
    label: 'Add skills found on this computer…',
    keywords: 'agents',
  },
  { id: 'open-trash', open: 'trash', label: 'Open the trash', keywords: 'deleted restore' },
] as const;

export const commands: Command[] = DIALOGS.map(({ open, ...command }) => ({
  ...command,
  group: 'Library',
  run: () => navigate({ screen: 'library', open }),
}));
