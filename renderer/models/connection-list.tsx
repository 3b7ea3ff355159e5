import { Accordion, Badge, Button, Group, Menu, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SavedModel } from '../../shared/models/model-settings.ts';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '../../shared/models/providers.ts';
import { orpc } from '../client/api.ts';
import { ConnectionForm, type ConnectionState } from './connection-form.tsx';

const ABOUT: Record<ProviderId, string> = {
  anthropic: 'Claude',
  openai: 'GPT',
  google: 'Gemini',
  deepseek: '',
  ollama: 'Models on this computer',
  'openai-compatible': 'LM Studio, llama.cpp, vLLM, LiteLLM, OpenRouter',
};

function Status({ state: { key, baseUrl } }: { state: ConnectionState }): ReactElement | null {
  if (key?.from === 'this-run') return <Badge color="yellow">Key for this run only</Badge>;
  if (key)
    return (
      <Badge color="green">
        {key.from === 'environment' ? `Key from ${key.variable}` : 'Key in the keychain'}
      </Badge>
    );
  return baseUrl ? (
    <Badge color="gray" maw={220}>
      {baseUrl}
    </Badge>
  ) : null;
}

export function ConnectionList({
  connections,
  saved,
}: {
  connections: ConnectionState[];
  saved: SavedModel[];
}): ReactElement {
  const [open, setOpen] = useState<string | null>(null);
  const add = useMutation(
    orpc.models.addConnection.mutationOptions({ onSuccess: ({ id }) => setOpen(id) }),
  );
  return (
    <>
      {connections.length > 0 && (
        <Accordion
          variant="contained"
          order={3}
          transitionDuration={0}
          keepMounted={false}
          value={open}
          onChange={setOpen}
        >
          {connections.map((state) => {
            const { label } = PROVIDERS[state.provider];
            return (
              <Accordion.Item key={state.id} value={state.id}>
                <Accordion.Control styles={{ label: { paddingBlock: 8 } }}>
                  <Group gap="xs" wrap="nowrap" pr="xs" component="span">
                    <Text span fw={500} truncate>
                      {state.name}
                    </Text>
                    <Text span c="dimmed" size="xs" flex={1} style={{ whiteSpace: 'nowrap' }}>
                      {!state.name.startsWith(label) && label}
                    </Text>
                    <Status state={state} />
                  </Group>
                </Accordion.Control>
                <Accordion.Panel>
                  <ConnectionForm state={state} saved={saved} />
                </Accordion.Panel>
              </Accordion.Item>
            );
          })}
        </Accordion>
      )}
      <Menu position="bottom-start">
        <Menu.Target>
          <Button
            variant={connections.length > 0 ? 'default' : 'filled'}
            leftSection={<Plus size={14} />}
            mr="auto"
          >
            Add a connection
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {PROVIDER_IDS.map((provider) => (
            <Menu.Item key={provider} onClick={() => add.mutate(provider)}>
              {PROVIDERS[provider].label}{' '}
              <Text span c="dimmed" size="xs" ml={4}>
                {ABOUT[provider]}
              </Text>
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}
