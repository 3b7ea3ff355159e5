import { Button } from '@mantine/core';
import {
  Compass,
  FolderGit2,
  Import,
  Laptop,
  Layers,
  Plus,
  Sparkles,
  Trash2,
  Wrench,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { ActionMenu } from './action-menu.tsx';
import { useOpenDialog } from './open-dialog.ts';

export function LibraryActions(): ReactElement {
  const open = useOpenDialog();
  return (
    <>
      <ActionMenu
        label="More for the library"
        group="Library"
        sections={[
          [
            {
              id: 'draft-skill',
              icon: Sparkles,
              label: 'Draft a skill with a model…',
              run: async () => (await import('../playground/task-dialogs.tsx')).openDraftDialog(),
            },
            {
              id: 'recommend-skills',
              icon: Compass,
              label: 'Recommend skills for a task…',
              run: async () =>
                (await import('../playground/task-dialogs.tsx')).openRecommendDialog(),
            },
          ],
          [
            {
              id: 'open-project',
              icon: FolderGit2,
              label: 'Open a project…',
              run: () => open({ kind: 'project' }),
            },
            {
              id: 'agent-folders',
              icon: Laptop,
              label: 'Add skills found on this computer…',
              run: () => open({ kind: 'agent-folders' }),
            },
            {
              id: 'add-layer',
              icon: Layers,
              label: 'Add a layer…',
              run: () => open({ kind: 'add-layer' }),
            },
          ],
          [
            {
              id: 'fix-all',
              icon: Wrench,
              label: 'Fix all problems…',
              run: () => open({ kind: 'fix', paths: 'all' }),
            },
            {
              id: 'open-trash',
              icon: Trash2,
              label: 'Open the trash',
              run: () => open({ kind: 'trash' }),
            },
          ],
        ]}
      />
      <Button
        variant="default"
        leftSection={<Import size={14} />}
        onClick={() => open({ kind: 'import' })}
      >
        Import
      </Button>
      <Button leftSection={<Plus size={14} />} onClick={() => open({ kind: 'new' })}>
        New skill
      </Button>
    </>
  );
}
