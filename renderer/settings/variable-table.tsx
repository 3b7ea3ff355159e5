import { ActionIcon, Button, Group, Table, Text, VisuallyHidden } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { orpc, type Outputs } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { onFirstClick } from '../ui/first-click.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { skillLabel } from './skill-select.tsx';
import { VariableDialog } from './variable-dialog.tsx';

type VariableState = Outputs['agent']['scripts']['variables'][number];

function valueText({ kind, state, value }: VariableState): string {
  if (kind === 'text') return value;
  if (kind === 'inherited')
    return state === 'set' ? 'From the environment' : 'Not set in the environment';
  return {
    set: 'Secret, in the keychain',
    'this-run': 'Secret, for this run only',
    missing: 'Secret missing: enter it again',
  }[state];
}

export function VariableTable({ variables }: { variables: VariableState[] }): ReactElement {
  const [editing, setEditing] = useState<VariableState | 'new' | null>(null);
  const { mutate: remove } = useMutation(
    orpc.agent.removeVariable.mutationOptions({
      onSuccess: (done, { name }) => offerUndo(`${name} was removed.`, done),
    }),
  );
  useCommands([
    {
      id: 'add-variable',
      label: 'Add a variable for scripts',
      group: 'Settings',
      run: () => setEditing('new'),
    },
  ]);

  return (
    <>
      {variables.length > 0 && (
        <Table layout="fixed" fz="xs" style={{ overflowWrap: 'anywhere' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Name</Table.Th>
              <Table.Th>For</Table.Th>
              <Table.Th>Value</Table.Th>
              <Table.Th w={84}>
                <VisuallyHidden>Actions</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {variables.map((variable) => (
              <Table.Tr key={`${variable.name} ${variable.skill}`}>
                <Table.Td ff="monospace">{variable.name}</Table.Td>
                <Table.Td>{skillLabel(variable.skill)}</Table.Td>
                <Table.Td>
                  <Text
                    size="xs"
                    lineClamp={2}
                    c={
                      variable.state !== 'set'
                        ? 'yellow'
                        : variable.kind === 'text'
                          ? undefined
                          : 'dimmed'
                    }
                  >
                    {valueText(variable)}
                  </Text>
                </Table.Td>
                <Table.Td>
                  <Group gap={4} justify="end" wrap="nowrap">
                    <ActionIcon
                      aria-label={`Change ${variable.name}`}
                      onClick={() => setEditing(variable)}
                    >
                      <Pencil size={15} />
                    </ActionIcon>
                    <ActionIcon
                      aria-label={`Remove ${variable.name}`}
                      onClick={onFirstClick(() => remove(variable))}
                    >
                      <Trash2 size={15} />
                    </ActionIcon>
                  </Group>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <div>
        <Button
          variant="default"
          leftSection={<Plus size={14} />}
          onClick={() => setEditing('new')}
        >
          Add a variable
        </Button>
      </div>
      {editing && (
        <VariableDialog
          variable={editing === 'new' ? null : editing}
          onClose={() => setEditing(null)}
        />
      )}
    </>
  );
}
