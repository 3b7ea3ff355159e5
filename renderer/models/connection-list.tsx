import { Accordion, Badge, Button, Group, Menu, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SavedModel } from '../../shared/models/model-settings.ts';
import { hostOf, hostRef, type PresetId } from '../../shared/models/presets.ts';
import type { ProviderId } from '../../shared/models/providers.ts';
import { orpc } from '../client/api.ts';
import { bringIntoView } from '../ui/bring-into-view.ts';
import { t } from '../ui/words.ts';
import { ConnectionForm, type ConnectionState } from './connection-form.tsx';

const GROUPS: Record<string, (ProviderId | PresetId)[]> = {
  [t('models.hosts.makers')]: [
    'anthropic',
    'openai',
    'google',
    'deepseek',
    'mistral',
    'xai',
    'qwen',
    'moonshot',
    'zai',
  ],
  [t('models.hosts.many')]: ['openrouter', 'groq', 'together', 'fireworks', 'azure', 'siliconflow'],
  [t('models.hosts.china')]: ['qwen-china', 'moonshot-china', 'zhipu', 'siliconflow-china'],
  [t('models.hosts.own')]: ['ollama', 'lm-studio', 'llama-cpp', 'vllm', 'openai-compatible'],
};

/** The names that people know these makers' models by. */
const MODEL_NAMES: Partial<Record<ProviderId | PresetId, string>> = {
  anthropic: 'Claude',
  openai: 'GPT',
  google: 'Gemini',
  xai: 'Grok',
  moonshot: 'Kimi',
  zai: 'GLM',
  zhipu: 'GLM',
};

/** A host is listed by its maker's name, unless that is partly a description or differs by language. */
const DESCRIBED: Partial<Record<ProviderId | PresetId, string>> = {
  'openai-compatible': t('models.hosts.compatible'),
  'qwen-china': t('models.hosts.qwen-china'),
  'moonshot-china': t('models.hosts.moonshot-china'),
  zhipu: t('models.hosts.zhipu'),
  'siliconflow-china': t('models.hosts.siliconflow-china'),
};

function Status({ state: { key, baseUrl } }: { state: ConnectionState }): ReactElement | null {
  if (key?.from === 'this-run') return <Badge color="yellow">{t('models.key.this-run')}</Badge>;
  if (key)
    return (
      <Badge color="green">
        {key.from === 'environment'
          ? t('models.key.from-variable', { variable: key.variable })
          : t('models.key.in-keychain')}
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
            const { label } = hostOf(state);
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
                  <div ref={bringIntoView} style={{ scrollMarginBottom: 56 }}>
                    <ConnectionForm state={state} saved={saved} />
                  </div>
                </Accordion.Panel>
              </Accordion.Item>
            );
          })}
        </Accordion>
      )}
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" leftSection={<Plus size={14} />} mr="auto">
            {t('models.connection.add')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Group gap="xs" align="start" wrap="nowrap">
            {Object.entries(GROUPS).map(([title, hosts]) => (
              <div key={title} role="group" aria-label={title}>
                <Menu.Label aria-hidden>{title}</Menu.Label>
                {hosts.map((id) => (
                  <Menu.Item key={id} onClick={() => add.mutate(id)}>
                    {DESCRIBED[id] ?? hostOf(hostRef(id)).label}{' '}
                    <Text span c="dimmed" size="xs" ml={4}>
                      {MODEL_NAMES[id]}
                    </Text>
                  </Menu.Item>
                ))}
              </div>
            ))}
          </Group>
        </Menu.Dropdown>
      </Menu>
    </>
  );
}
