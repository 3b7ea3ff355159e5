import { Accordion, Badge, Group, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { ModelChoice } from '../../shared/models/model-choice.ts';
import { MAX_TIMEOUT_SECONDS } from '../../shared/models/model-settings.ts';
import { PROVIDERS, type ProviderId } from '../../shared/models/providers.ts';
import { api, orpc } from '../client/api.ts';
import { Loaded } from '../ui/loaded.tsx';
import { NumberSetting } from '../ui/number-setting.tsx';
import { SettingGroup } from '../ui/setting-group.tsx';
import { usePatch } from '../ui/use-patch.ts';
import { ProviderForm, type ProviderState } from './provider-form.tsx';
import { SavedModels } from './saved-models.tsx';

const ABOUT: Record<ProviderId, string> = {
  anthropic: 'Claude',
  openai: 'GPT',
  google: 'Gemini',
  deepseek: '',
  ollama: 'Models on this computer',
  'openai-compatible': 'LM Studio, llama.cpp, vLLM, LiteLLM, OpenRouter',
};

function Status({ state: { key, baseUrl } }: { state: ProviderState }): ReactElement | null {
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

export function ModelSettings(): ReactElement {
  const settings = useQuery(orpc.models.settings.queryOptions());
  const { unsaved, change } = usePatch(settings, ({ model }: { model: ModelChoice }) =>
    api.models.setDefault(model),
  );
  const setPatience = useMutation(orpc.models.setPatience.mutationOptions());
  return (
    <Loaded query={settings}>
      {({ providers, saved, defaultModel, patienceSeconds }) => (
        <Stack gap="xl" maw={820}>
          <SettingGroup
            title="Your models"
            about={`New chats and tests start with the default.${saved.length > 0 ? ' Give both prices, in dollars per million tokens, to see what they cost.' : ''}`}
          >
            <SavedModels
              saved={saved}
              defaultModel={unsaved.model ?? defaultModel}
              onDefault={(model) => change({ model })}
            />
          </SettingGroup>
          <SettingGroup
            title="Connect a model"
            about="Choose where it runs. Nothing is sent anywhere until you test it or use it."
          >
            <Accordion variant="contained" order={3} transitionDuration={0} keepMounted={false}>
              {providers.map((state) => (
                <Accordion.Item key={state.provider} value={state.provider}>
                  <Accordion.Control styles={{ label: { paddingBlock: 8 } }}>
                    <Group gap="xs" wrap="nowrap" pr="xs" component="span">
                      <Text span fw={500}>
                        {PROVIDERS[state.provider].label}
                      </Text>
                      <Text span c="dimmed" size="xs" flex={1}>
                        {ABOUT[state.provider]}
                      </Text>
                      <Status state={state} />
                    </Group>
                  </Accordion.Control>
                  <Accordion.Panel>
                    <ProviderForm state={state} saved={saved} />
                  </Accordion.Panel>
                </Accordion.Item>
              ))}
            </Accordion>
          </SettingGroup>
          <NumberSetting
            label="Longest wait for a silent model (seconds)"
            description="A model on this computer may need longer to start."
            range={[1, MAX_TIMEOUT_SECONDS]}
            value={patienceSeconds}
            onSave={(seconds) => setPatience.mutate(seconds)}
          />
        </Stack>
      )}
    </Loaded>
  );
}
