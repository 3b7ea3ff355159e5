import { Button, CopyButton, Group, Select, Stack, Switch, Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { CodeEditor } from '../monaco/code-editor.tsx';
import { Loaded } from '../ui/loaded.tsx';

function ExactRequest({ turn }: { turn: number }): ReactElement {
  const [index, setIndex] = useState(0);
  const [isIndented, setIndented] = useState(true);
  const query = useQuery(
    orpc.chats.request.queryOptions({ input: { turn, index }, placeholderData: keepPreviousData }),
  );
  return (
    <Loaded query={query}>
      {({ request, total }) =>
        request ? (
          <Stack gap="xs">
            <Group gap="sm" wrap="nowrap">
              <Select
                aria-label="Request"
                w={150}
                allowDeselect={false}
                data={Array.from({ length: total }, (_, at) => ({
                  value: String(at),
                  label: `Request ${at + 1} of ${total}`,
                }))}
                value={String(index)}
                onChange={(chosen) => setIndex(Number(chosen))}
              />
              <Text c="dimmed" truncate flex={1}>
                POST {request.url}
              </Text>
              <Switch
                size="xs"
                label="Indent"
                checked={isIndented}
                onChange={(event) => setIndented(event.currentTarget.checked)}
              />
              <CopyButton value={request.body}>
                {({ copied, copy }) => (
                  <Button variant="default" onClick={copy}>
                    {copied ? 'Copied' : 'Copy'}
                  </Button>
                )}
              </CopyButton>
            </Group>
            <CodeEditor
              label="The request’s body"
              fileName="request.json"
              height={440}
              value={isIndented ? JSON.stringify(JSON.parse(request.body), null, 2) : request.body}
            />
            <Text size="xs" c="dimmed">
              The body as it was sent. Headers, which hold your key, are never recorded.
            </Text>
          </Stack>
        ) : (
          <Text>This turn sent no request.</Text>
        )
      }
    </Loaded>
  );
}

export function openRequestDialog(turn: number): void {
  modals.open({ title: 'Exact request', size: 900, children: <ExactRequest turn={turn} /> });
}
