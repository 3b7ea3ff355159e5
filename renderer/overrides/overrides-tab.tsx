import {
  Box,
  Button,
  Flex,
  Group,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
  Title,
  UnstyledButton,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Copy, Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api, orpc } from '../client/api.ts';
import { FOLLOWS_LIBRARY } from '../client/follows.ts';
import { CopyComparison, FileDiffs } from '../compare/index.ts';
import { navigate } from '../shell/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { LayerBadge } from '../ui/layer-badge.tsx';
import { Loaded } from '../ui/loaded.tsx';
import classes from '../ui/panes.module.css';
import { Split } from '../ui/split.tsx';
import { rich, sortByName, t } from '../ui/words.ts';
import { OverrideActions } from './override-actions.tsx';
import { explainState, StateBadge } from './override-state.tsx';
import type { Override } from './types.ts';

function OverrideDetails({ override }: { override: Override }): ReactElement {
  const { name, path, layer, below, state, changesBelow } = override;
  const [view, setView] = useState('below');
  const views = [
    { value: 'below', label: t('overrides.what-changed', { below: below.layer }) },
    { value: 'copies', label: t('overrides.both-today') },
  ];
  return (
    <Flex component="section" aria-label={t('overrides.of', { name })} direction="column" h="100%">
      <Stack className={classes.bar} p="md" gap="xs">
        <Group gap="xs">
          <Title order={2} size="h3" lineClamp={1}>
            {name}
          </Title>
          <StateBadge state={state} />
          <Group gap={6} ml="auto">
            <Text component="div" c="dimmed" size="xs">
              {rich('overrides.pair', {
                layer: <LayerBadge layer={layer} />,
                below: <LayerBadge layer={below.layer} />,
              })}
            </Text>
          </Group>
        </Group>
        <Text>{explainState(override)}</Text>
        <Group gap="xs">
          <OverrideActions override={override} />
          {state === 'out-of-date' && (
            <SegmentedControl
              ml="auto"
              aria-label={t('overrides.what-to-compare')}
              data={views}
              value={view}
              onChange={setView}
            />
          )}
        </Group>
      </Stack>
      <Box flex={1} mih={0}>
        {state === 'out-of-date' && view === 'below' ? (
          <FileDiffs
            files={changesBelow}
            versions={['base', path]}
            read={(file) => api.teams.overrides.changeBelow({ path, file })}
            beforeLabel={t('overrides.then', { layer: below.layer })}
            afterLabel={t('overrides.now', { layer: below.layer })}
          />
        ) : (
          state !== 'unavailable' && <CopyComparison before={below.path} after={path} />
        )}
      </Box>
    </Flex>
  );
}

export function OverridesTab({ skill }: { skill: string | undefined }): ReactElement {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 150);
  const [chosen, setChosen] = useState<string>();
  const list = useQuery(
    orpc.teams.overrides.list.queryOptions({
      input: { search },
      meta: FOLLOWS_LIBRARY,
      placeholderData: keepPreviousData,
    }),
  );
  // The skill that was asked for may lie beyond the rows that are sent.
  const asked =
    useQuery(
      orpc.teams.overrides.of.queryOptions({ input: { name: skill ?? '' }, meta: FOLLOWS_LIBRARY }),
    ).data ?? [];
  const rows = sortByName(
    list.data?.rows ?? [],
    ({ name }) => name,
    ({ state }) => state,
  );
  const shown = [...rows, ...asked].find(({ path }) => path === chosen) ?? asked[0] ?? rows[0];
  // A merge moves its row down the list, and the pane must stay on it.
  if (shown && chosen === undefined && (skill === undefined || shown.name === skill))
    setChosen(shown.path);

  if (list.data?.total === 0 && typed === '' && !list.isPlaceholderData) {
    return (
      <EmptyState
        icon={Copy}
        title={t('overrides.none')}
        actions={
          <Button variant="default" onClick={() => navigate({ screen: 'library' })}>
            {t('overrides.go-to-library')}
          </Button>
        }
      >
        {t('overrides.none-next')}
      </EmptyState>
    );
  }

  const picker = (total: number): ReactElement => (
    <Flex direction="column" h="100%">
      <Text size="xs" c="dimmed" px="sm" pt="xs">
        {t('overrides.about')}
      </Text>
      <TextInput
        m="xs"
        aria-label={t('overrides.find')}
        placeholder={t('overrides.find')}
        leftSection={<Search size={14} />}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Box component="nav" aria-label={t('overrides.list')} className={classes.pane}>
        {rows.map(({ name, path, layer, below, state }) => (
          <UnstyledButton
            key={path}
            className={classes.row}
            aria-current={path === shown?.path}
            onClick={() => setChosen(path)}
          >
            <Box flex={1} miw={0}>
              <Text fw={500} truncate>
                {name}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {t('overrides.pair', { layer, below: below.layer })}
              </Text>
            </Box>
            <StateBadge state={state} />
          </UnstyledButton>
        ))}
        {total > rows.length && (
          <Text c="dimmed" p="sm">
            {t('overrides.more', { count: total - rows.length })}
          </Text>
        )}
        {total === 0 && (
          <Text c="dimmed" p="sm">
            {t('overrides.no-match')}
          </Text>
        )}
      </Box>
    </Flex>
  );
  return (
    <Loaded query={list}>
      {({ total }) => (
        <Split
          id="overrides"
          panes={[
            { id: 'overrides', size: 260, minSize: 260, content: picker(total) },
            {
              id: 'override',
              minSize: 480,
              content: shown && <OverrideDetails key={shown.path} override={shown} />,
            },
          ]}
        />
      )}
    </Loaded>
  );
}
