import {
  Anchor,
  Autocomplete,
  Button,
  Group,
  PasswordInput,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  CONNECTION_NAME_CHARACTERS,
  connectionOf,
  isOnConnection,
  type ConnectionRef,
} from '../../shared/models/connections.ts';
import type { SavedModel } from '../../shared/models/model-settings.ts';
import { hostOf } from '../../shared/models/presets.ts';
import { PROVIDERS } from '../../shared/models/providers.ts';
import { api, orpc, type Outputs } from '../client/api.ts';
import { bringIntoView } from '../ui/bring-into-view.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { isEnter } from '../ui/keys.ts';
import { notify } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { useJob } from '../ui/use-job.ts';
import { t } from '../ui/words.ts';

export type ConnectionState = Outputs['models']['settings']['connections'][number];

function keyNote(
  { provider, connection }: ConnectionState,
  hasKeychain: boolean | undefined,
): string {
  if (hasKeychain !== false) return t('models.key.kept');
  return connection
    ? t('models.key.not-kept')
    : t('models.key.use-variable', { variable: PROVIDERS[provider].keyVariables[0] });
}

function testNote({ models, isKeyUnchecked }: Outputs['models']['testConnection']): string {
  if (models.length === 0) return t('models.connected.empty');
  return t(isKeyUnchecked ? 'models.connected.unchecked' : 'models.connected', {
    count: models.length,
  });
}

function AddModel({
  connection,
  available,
  saved,
}: {
  connection: ConnectionRef;
  available: string[];
  saved: SavedModel[];
}): ReactElement {
  const [typed, setTyped] = useState('');
  const isSaved = (id: string): boolean =>
    saved.filter(isOnConnection(connection)).some((model) => model.id === id);
  const add = useMutation({
    async mutationFn(id: string) {
      if (!isSaved(id)) await api.models.addModel({ ...connection, id });
      if (saved.length === 0) await api.models.setDefault({ ...connection, id });
      notify(t(saved.length === 0 ? 'models.added.default' : 'models.added', { model: id }));
      setTyped('');
    },
  });
  function submit(): void {
    if (typed.trim() !== '') add.mutate(typed.trim());
  }

  return (
    <Group
      ref={bringIntoView}
      gap="xs"
      align="end"
      wrap="nowrap"
      style={{ scrollMarginBottom: 16 }}
    >
      <Autocomplete
        label={t('models.add.label')}
        placeholder={available.length > 0 ? t('models.add.choose') : t('models.add.type')}
        data={available.filter((id) => !isSaved(id))}
        limit={100}
        flex={1}
        value={typed}
        onChange={setTyped}
        // With an option marked in the list, Enter takes that one into the field.
        onKeyDown={(event) =>
          isEnter(event) && !event.currentTarget.getAttribute('aria-activedescendant') && submit()
        }
      />
      <Button
        variant={available.length > 0 ? 'filled' : 'default'}
        disabled={typed.trim() === ''}
        onClick={submit}
      >
        {t('models.add')}
      </Button>
    </Group>
  );
}

export function ConnectionForm({
  state,
  saved,
}: {
  state: ConnectionState;
  saved: SavedModel[];
}): ReactElement {
  const { id, name, preset } = state;
  const connection = connectionOf(state);
  const { label, needsKey, baseUrl: usualUrl, website } = hostOf(state);
  const [key, setKey] = useState('');
  const [typedName, setTypedName] = useState<string | null>(null);
  const [typedUrl, setTypedUrl] = useState<string | null>(null);
  const hasKeychain = useQuery(orpc.models.hasKeychain.queryOptions({ staleTime: Infinity })).data;
  const test = useJob(async (signal) => {
    await api.models.saveProvider({
      ...connection,
      baseUrl: typedUrl ?? undefined,
      key: key || undefined,
    });
    setTypedUrl(null);
    const result = await api.models.testConnection(id, { signal });
    // A key is saved for one address. Until that answers, it stays here for the corrected one.
    setKey('');
    return result;
  });
  const removeKey = useMutation(
    orpc.models.removeKey.mutationOptions({
      onSuccess(removed) {
        test.reset();
        offerUndo(t('models.key.removed', { name }), removed);
      },
    }),
  );

  // A new name needs no test, so it is saved on leaving the field.
  const rename = useMutation({
    mutationFn: (typed: string) => api.models.saveProvider({ ...connection, name: typed }),
    onSuccess: () => setTypedName(null),
    meta: { showsError: true },
  });
  function saveName(): void {
    if (typedName !== null) rename.mutate(typedName);
  }
  const remove = useMutation({
    async mutationFn() {
      offerUndo(t('models.connection.removed', { name }), await api.models.removeConnection(id));
    },
  });

  return (
    <Stack gap="sm">
      <SimpleGrid cols={2} spacing="sm">
        <TextInput
          label={t('common.name')}
          description={t('models.connection.flag', { id })}
          inputWrapperOrder={['label', 'input', 'description']}
          maxLength={CONNECTION_NAME_CHARACTERS}
          value={typedName ?? name}
          onChange={(event) => setTypedName(event.currentTarget.value)}
          onBlur={saveName}
          onKeyDown={(event) => isEnter(event) && saveName()}
        />
        {/* One whose key is in the environment would be back at once. */}
        {state.key?.from !== 'environment' && (
          <Button variant="subtle" color="red" ml="auto" mt={22} onClick={() => remove.mutate()}>
            {t('models.connection.remove')}
          </Button>
        )}
      </SimpleGrid>
      <ErrorAlert error={rename.error} />
      <SimpleGrid
        cols={2}
        spacing="sm"
        onChange={() => test.data && test.reset()}
        onKeyDown={(event) => {
          if (!(event.target instanceof HTMLInputElement && isEnter(event))) return;
          // A corrected address does not wait for the old one to time out.
          test.reset();
          test.start();
        }}
      >
        <PasswordInput
          label={needsKey ? t('models.key') : t('models.key.optional')}
          description={keyNote(state, hasKeychain)}
          inputWrapperOrder={['label', 'input', 'description']}
          placeholder={state.key ? t('models.key.replace') : t('models.key.paste')}
          autoComplete="off"
          value={key}
          onChange={(event) => setKey(event.currentTarget.value)}
        />
        <TextInput
          label={t('models.address')}
          description={usualUrl ? t('models.address.usual') : t('models.address.find')}
          inputWrapperOrder={['label', 'input', 'description']}
          placeholder={
            usualUrl ??
            t('models.address.example', {
              address:
                preset === 'azure' ? 'https://NAME.openai.azure.com' : 'http://localhost:1234/v1',
            })
          }
          spellCheck={false}
          value={typedUrl ?? state.baseUrl}
          onChange={(event) => setTypedUrl(event.currentTarget.value)}
        />
      </SimpleGrid>
      <Group gap="xs">
        <Button
          variant={test.data ? 'default' : 'filled'}
          loading={test.isRunning}
          onClick={() => test.start()}
        >
          {t('models.connection.test')}
        </Button>
        {test.isRunning && (
          <Button variant="default" onClick={test.reset}>
            {t('common.cancel')}
          </Button>
        )}
        {state.key && state.key.from !== 'environment' && (
          <Button variant="default" onClick={() => removeKey.mutate(id)}>
            {t('models.key.remove')}
          </Button>
        )}
        <Text role="status" c={test.data?.isKeyUnchecked ? 'dimmed' : 'green'} size="xs">
          {test.data && testNote(test.data)}
        </Text>
        {website && !test.data && (
          <Anchor href={website} target="_blank" rel="noreferrer" size="xs" ml="auto">
            {t(needsKey ? 'models.key.get' : 'models.get-program', { provider: label })}
          </Anchor>
        )}
      </Group>
      <ErrorAlert error={test.error} />
      {state.ready && (
        <AddModel connection={connection} available={test.data?.models ?? []} saved={saved} />
      )}
    </Stack>
  );
}
