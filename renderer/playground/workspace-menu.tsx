import { Button, Menu, Text } from '@mantine/core';
import { Folder } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCommands } from '../shell/command.ts';
import { notifyError } from '../ui/notices.tsx';
import { pickPath } from '../ui/pick-path.tsx';

export function WorkspaceMenu({
  workspace,
  onChange,
}: {
  workspace: string | null;
  onChange: (workspace: string | null) => void;
}): ReactElement {
  const pick = (): void =>
    void pickPath('Choose the chat’s workspace').then(
      (path) => path && onChange(path),
      notifyError,
    );
  const name = workspace?.split(/[\\/]/).findLast(Boolean) ?? workspace ?? 'Scratch folder';
  useCommands([
    {
      id: 'pick-workspace',
      group: 'This chat',
      label: 'Choose a folder as the workspace',
      run: pick,
    },
  ]);
  return (
    <Menu position="top-start" width={320}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          size="compact-xs"
          fw={500}
          maw={200}
          aria-label={`Workspace: ${name}`}
          leftSection={<Folder size={14} />}
        >
          {name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onChange(null)}>
          Use a scratch folder
          <Text size="xs" c="dimmed">
            Empty, and kept with this chat. Each column has its own.
          </Text>
        </Menu.Item>
        <Menu.Item onClick={pick}>
          Choose a folder of mine…
          <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            The model can read all of it but files of secrets, and must ask before it writes.
            {workspace && ` Now: ${workspace}`}
          </Text>
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
