import { Button, Menu, Text } from '@mantine/core';
import { Check, ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { runCommand } from '../shell/all-commands.ts';
import { useCommands, type Command } from '../shell/command.ts';
import { deleteStack, openStackFile } from './change-stack.ts';
import { NameStack, SaveStackFile, type Naming } from './stack-dialogs.tsx';

export function StackMenu({ stacks, active }: { stacks: Stack[]; active: Stack }): ReactElement {
  const [dialog, setDialog] = useState<Naming | 'save'>();
  const close = (): void => setDialog(undefined);
  const actions: Command[] = [
    { id: 'new-stack', label: 'New stack…', run: () => setDialog('new') },
    { id: 'duplicate-stack', label: 'Duplicate this stack…', run: () => setDialog('duplicate') },
    { id: 'rename-stack', label: 'Rename this stack…', run: () => setDialog('rename') },
    ...(stacks.length > 1
      ? [
          {
            id: 'delete-stack',
            label: 'Delete this stack',
            run: () => deleteStack(active),
            destructive: true,
          },
        ]
      : []),
    { id: 'open-stack-file', label: 'Open a stack file…', run: () => openStackFile() },
    { id: 'save-stack-file', label: 'Save to a stack file…', run: () => setDialog('save') },
  ].map((action) => ({ ...action, group: 'Layers' }));
  useCommands(actions);

  return (
    <>
      <Menu position="bottom-end" width={250}>
        <Menu.Target>
          <Button
            variant="default"
            maw={220}
            aria-label={`Manage stacks: ${active.name}`}
            rightSection={<ChevronDown size={14} />}
          >
            <Text span inherit truncate>
              {active.name}
            </Text>
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah="80vh" style={{ overflowY: 'auto' }}>
          <Menu.Label>Active stack</Menu.Label>
          {stacks.map(({ id, name }) => (
            <Menu.Item
              key={id}
              rightSection={id === active.id && <Check size={14} role="img" aria-label="Active" />}
              onClick={() =>
                runCommand({
                  id,
                  label: name,
                  group: 'Layers',
                  run: () => api.stacks.activate({ id }),
                })
              }
            >
              {name}
            </Menu.Item>
          ))}
          <Menu.Divider />
          {actions.map((action) => (
            <Menu.Item key={action.id} onClick={() => runCommand(action)}>
              {action.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'save' && <SaveStackFile stack={active} onClose={close} />}
      {dialog && dialog !== 'save' && (
        <NameStack naming={dialog} stack={active} stacks={stacks} onClose={close} />
      )}
    </>
  );
}
