import {
  Alert,
  Button,
  Checkbox,
  Group,
  SimpleGrid,
  Stack as Column,
  Switch,
  TagsInput,
  Text,
  Title,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Stack } from '../../shared/stack/stack.ts';
import { api, orpc } from '../client/api.ts';
import { FOLLOWS_LIBRARY } from '../client/follows.ts';
import { Advanced } from '../ui/advanced.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { say, sortByName, t } from '../ui/words.ts';
import type { StackDraft } from './use-stack-draft.ts';

/** More names than this are easier to manage with the Library's switches. */
const MOST_NAMES = 100;

function AllowList({
  names,
  onChange,
}: {
  names: string[];
  onChange: (names: string[]) => void;
}): ReactElement {
  const [typed, setTyped] = useState('');
  const [query] = useDebouncedValue(typed.trim(), 120);
  const found = useQuery(
    orpc.library.rows.queryOptions({ input: { query, limit: 8 }, enabled: query !== '' }),
  );
  if (names.length > MOST_NAMES) {
    return (
      <Group justify="space-between" wrap="nowrap">
        <Text>{t('layers.allow-many', { count: names.length })}</Text>
        <Button variant="default" flex="none" onClick={() => onChange([])}>
          {t('layers.allow-empty')}
        </Button>
      </Group>
    );
  }
  return (
    <TagsInput
      label={t('layers.allow-list')}
      description={t('layers.allow-about')}
      placeholder={t('layers.allow-placeholder')}
      acceptValueOnBlur={false}
      data={found.data?.rows.map(({ name }) => name) ?? []}
      searchValue={typed}
      onSearchChange={setTyped}
      value={names}
      onChange={onChange}
    />
  );
}

/** The stack's block list, as the Library's own switch. It also shows names that no skill has now. */
function OffSwitches({ names }: { names: string[] }): ReactElement {
  const switchOn = useMutation({
    mutationFn: async (name: string) =>
      offerUndo(
        t('layers.switched-on', { name }),
        await api.stacks.switchSkills({ names: [name], on: true }),
      ),
  });
  return (
    <>
      <SimpleGrid cols={2} spacing="xs" verticalSpacing={6}>
        {sortByName(new Set(names), String)
          .slice(0, MOST_NAMES)
          .map((name) => (
            <Switch
              key={name}
              size="xs"
              label={name}
              checked={false}
              style={{ overflowWrap: 'anywhere' }}
              onChange={() => switchOn.mutate(name)}
            />
          ))}
      </SimpleGrid>
      {names.length > MOST_NAMES && (
        <Text c="dimmed">{t('layers.off-more', { count: names.length - MOST_NAMES })}</Text>
      )}
    </>
  );
}

export function SwitchedOff({
  stack,
  editing: { draft, setAllowList },
}: {
  stack: Stack;
  editing: StackDraft;
}): ReactElement {
  const problems =
    useQuery(
      orpc.teams.listProblems.queryOptions({
        input: draft,
        meta: FOLLOWS_LIBRARY,
        placeholderData: keepPreviousData,
      }),
    ).data ?? [];
  const allowList = (
    <Column gap="xs">
      <Checkbox
        label={t('layers.allow-only')}
        checked={draft.allow !== null}
        onChange={() => setAllowList(draft.allow ? null : [])}
      />
      {draft.allow && <AllowList names={draft.allow} onChange={setAllowList} />}
    </Column>
  );
  return (
    <Column component="section" aria-label={t('layers.switched-off')} gap="xs">
      <Title order={2} size="h4">
        {t('layers.switched-off')}
      </Title>
      <Text c="dimmed">
        {stack.block.length > 0 || stack.allow ? t('layers.off-about') : t('layers.off-none')}
      </Text>
      {stack.block.length > 0 && <OffSwitches names={stack.block} />}
      {stack.allow ? allowList : <Advanced>{allowList}</Advanced>}
      {problems.map(({ message }) => (
        <Alert key={say(message)} color="yellow" icon={<SeverityIcon severity="warning" />}>
          {say(message)}
        </Alert>
      ))}
    </Column>
  );
}
