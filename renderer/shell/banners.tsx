import { Alert, Button, Stack } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { refreshQueries } from '../client/query-client.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { notify } from '../ui/notices.tsx';

/** Faults that concern every screen. */
export function Banners({ connected }: { connected: boolean }): ReactElement | null {
  const client = useQueryClient();
  const faults =
    useQuery(orpc.app.faults.queryOptions({ meta: { follows: ['stacks'] } })).data ?? [];
  const setAside = useMutation(
    orpc.app.setAside.mutationOptions({
      onSuccess: (kept) => notify(`The old file is kept as ${kept}.`),
      onSettled: () => refreshQueries(client),
    }),
  );
  if (connected && faults.length === 0) return null;

  return (
    <Stack gap="xs" p="xs">
      {!connected && (
        <Alert color="yellow" icon={<Unplug size={18} />}>
          Not connected to Skillstack. Trying again… If it was restarted, open the new address that
          it printed.
        </Alert>
      )}
      {faults.map((fault) => (
        <ErrorAlert
          key={fault.file}
          failure={fault}
          actions={
            fault.canSetAside && (
              <Button variant="default" onClick={() => setAside.mutate({ file: fault.file })}>
                Set it aside and start afresh
              </Button>
            )
          }
        />
      ))}
    </Stack>
  );
}
