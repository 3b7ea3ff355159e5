import { Group, Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { say } from '../../shared/messages/say.ts';
import { orpc } from '../client/api.ts';

const POLLED = { refetchInterval: 300, gcTime: 0 };

function ProgressLine({ text }: { text: string }): ReactElement {
  return (
    <Group gap="xs" wrap="nowrap" role="status" miw={0}>
      <Loader size="xs" />
      <Text size="xs" truncate>
        {text}
      </Text>
    </Group>
  );
}

export function ImportProgress({ id = '' }: { id: string | undefined }): ReactElement {
  const progress = useQuery(orpc.transfer.progress.queryOptions({ input: { id }, ...POLLED })).data;
  return <ProgressLine text={`${(progress && say(progress)) || 'Reading'}…`} />;
}

export function BulkProgress(): ReactElement | null {
  const progress = useQuery(orpc.authoring.progress.queryOptions(POLLED)).data;
  return progress ? (
    <ProgressLine text={`${formatNumber(progress.done)} of ${formatNumber(progress.total)}`} />
  ) : null;
}
