import { Button, CloseButton, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { count, formatNumber } from '../../shared/count.ts';
import { api } from '../client/api.ts';
import { runCommand } from '../shell/all-commands.ts';
import { useCommands } from '../shell/command.ts';
import { onFirstClick } from '../ui/first-click.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { useOpenDialog } from './open-dialog.ts';
import type { Checks } from './use-checks.ts';

export function BulkBar({ checks }: { checks: Checks }): ReactElement {
  const open = useOpenDialog();
  const names = [...checks.names];
  const ask = (kind: 'tag' | 'move' | 'export' | 'delete') => async (): Promise<void> =>
    open({ kind, copies: await api.library.topCopies({ names }) });
  const turn = (on: boolean) => async (): Promise<void> => {
    const done = await api.stacks.switchSkills({ names, on });
    offerUndo(`Switched ${count(names.length, 'skill')} ${on ? 'on' : 'off'}.`, done);
  };
  const actions = [
    { text: 'Switch on', label: 'Switch the selected skills on', run: turn(true) },
    { text: 'Switch off', label: 'Switch the selected skills off', run: turn(false) },
    { text: 'Tag', label: 'Tag the selected skills', run: ask('tag') },
    { text: 'Move', label: 'Move the selected skills', run: ask('move') },
    { text: 'Export', label: 'Export the selected skills', run: ask('export') },
    { text: 'Delete', label: 'Delete the selected skills', run: ask('delete'), destructive: true },
  ].map((action) => ({
    ...action,
    id: `selected-${action.text.toLowerCase().replace(' ', '-')}`,
    group: 'Selected skills',
  }));
  useCommands(actions);

  return (
    <Group role="group" aria-label="Selected skills" gap={6} wrap="nowrap">
      <CloseButton aria-label="Clear the selection" onClick={checks.clear} />
      <Text fw={600} mr={6} role="status" style={{ whiteSpace: 'nowrap' }}>
        {formatNumber(names.length)} selected
      </Text>
      {actions.map((action) => (
        <Button
          key={action.id}
          variant="default"
          px={11}
          onClick={onFirstClick(() => runCommand(action))}
        >
          {action.text}
        </Button>
      ))}
    </Group>
  );
}
