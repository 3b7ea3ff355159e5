import { Button, Group, Stack as Column, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { say } from '../../shared/messages/say.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { orpc } from '../client/api.ts';
import { onFirstClick } from '../ui/first-click.ts';
import { useShortPaths } from '../ui/use-short-paths.ts';
import { openStackFile, saveStackFile } from './change-stack.ts';

/** Whether the stack still matches the file that the team shares, if it has one. */
export function StackFileNote({ stack }: { stack: Stack }): ReactElement | null {
  // The file changes with a pull in another program, so it is looked at again on coming back.
  const { data: status } = useQuery(
    orpc.teams.stackFiles.status.queryOptions({
      input: { stack: stack.id },
      meta: { follows: ['stacks', 'library'] },
      refetchOnWindowFocus: true,
    }),
  );
  const load = useMutation({ mutationFn: (path: string) => openStackFile(path) });
  const save = useMutation({ mutationFn: (path: string) => saveStackFile(stack, path) });
  const shorten = useShortPaths();
  if (!status) return null;

  const { path, same, problem } = status;
  return (
    <Column gap={4} style={{ overflowWrap: 'anywhere' }}>
      <Title order={2} size="h4">
        Stack file
      </Title>
      <Text size="xs" c="dimmed">
        {shorten(path)}
      </Text>
      <Text c={same ? undefined : 'yellow'}>
        {problem
          ? say(problem)
          : same
            ? 'This stack matches its file.'
            : 'This stack and its file differ.'}
      </Text>
      {!same && (
        <Group gap="xs" mt={4}>
          {!problem && (
            <Button variant="default" onClick={onFirstClick(() => load.mutate(path))}>
              Load the file
            </Button>
          )}
          <Button variant="default" onClick={onFirstClick(() => save.mutate(path))}>
            Save to the file
          </Button>
        </Group>
      )}
    </Column>
  );
}
