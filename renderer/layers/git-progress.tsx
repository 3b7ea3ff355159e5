import { Group, Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { say } from '../../shared/messages/say.ts';
import { orpc } from '../client/api.ts';

export function GitProgress(): ReactElement {
  const progress = useQuery(
    orpc.teams.git.progress.queryOptions({ meta: { follows: ['progress'] } }),
  );
  return (
    <Group gap="xs" role="status">
      <Loader size="xs" />
      <Text c="dimmed">{(progress.data && say(progress.data)) || 'Asking the repository…'}</Text>
    </Group>
  );
}
