import { Group, Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';

export function GitProgress(): ReactElement {
  const progress = useQuery(
    orpc.teams.git.progress.queryOptions({ meta: { follows: ['git-progress'] } }),
  );
  return (
    <Group gap="xs" role="status">
      <Loader size="xs" />
      <Text c="dimmed">{progress.data || 'Asking the repository…'}</Text>
    </Group>
  );
}
