import { Group, Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';

const POLL_MS = 300;

export function ImportProgress({ id }: { id: string | undefined }): ReactElement {
  const progress = useQuery(
    orpc.transfer.progress.queryOptions({
      input: { id: id ?? '' },
      refetchInterval: POLL_MS,
      gcTime: 0,
    }),
  ).data;
  return (
    <Group gap="xs" wrap="nowrap" role="status" miw={0}>
      <Loader size="xs" />
      <Text size="xs" truncate>
        {progress || 'Reading'}…
      </Text>
    </Group>
  );
}
