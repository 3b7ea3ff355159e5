import { Alert, Button, Center, Flex, Group, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { countsText } from '../../shared/compare/comparison.ts';
import type { GitSource, Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { ChangeBrowser } from '../compare/index.ts';
import { CheckButton } from '../evals/index.ts';
import { CoverableDialog } from '../ui/coverable-dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { FillingBox } from '../ui/filling-box.tsx';
import { onFirstClick } from '../ui/first-click.ts';
import { JobProgress } from '../ui/job-progress.tsx';
import { isEnter } from '../ui/keys.ts';
import { shortCommit } from '../ui/layer-source.ts';
import { rich, say, t } from '../ui/words.ts';
import { WorthALook } from '../updates/index.ts';
import { changeStack } from './change-stack.ts';
import type { GitUpdate } from './types.ts';

function Changes({ update, pinned }: { update: GitUpdate; pinned: GitSource }): ReactElement {
  const [from, to] = [shortCommit(pinned.commit), shortCommit(update.source.commit)];
  if (update.rows.length === 0) {
    return (
      <EmptyState
        icon={CircleCheck}
        title={from === to ? t('overrides.up-to-date') : t('layers.no-skill-changed')}
      >
        {from === to
          ? t('layers.still-at', { ref: update.source.ref || t('layers.default-branch'), from })
          : t('layers.same-skills', { to })}
      </EmptyState>
    );
  }
  return (
    <Flex direction="column" gap="xs" h="calc(90vh - 160px)">
      <Text fw={500}>
        {t('layers.from-to', { from, to, counts: say(countsText(update.counts)) })}
      </Text>
      {update.overrides.length > 0 && (
        <Alert
          color="yellow"
          icon={<TriangleAlert size={18} />}
          title={t('layers.affects', { count: update.overrides.length })}
          mah={140}
          tabIndex={0}
          style={{ flexShrink: 0, overflow: 'auto' }}
        >
          {update.overrides.map(({ name, layer, effect }) => (
            <Text key={`${layer}/${name}`}>
              {rich(`layers.effect-${effect}`, { name: <b>{name}</b>, layer })}
            </Text>
          ))}
        </Alert>
      )}
      <WorthALook notes={update.notes} count={update.noteCount} />
      <FillingBox>
        <ChangeBrowser
          list={update}
          first={update.overrides[0]?.name}
          beforeLabel={t('layers.version-now', { from })}
          afterLabel={t('layers.version-new', { to })}
        />
      </FillingBox>
    </Flex>
  );
}

export function GitUpdateDialog({
  stack,
  layer,
  pinned,
  onClose,
}: {
  stack: Stack;
  layer: string;
  pinned: GitSource;
  onClose: () => void;
}): ReactElement {
  const [typed, setTyped] = useState(pinned.ref);
  const [ref, setRef] = useState(pinned.ref);
  // The network is used only when the user asks, so not even a reconnection fetches this again.
  const check = useQuery({
    queryKey: ['git-update', stack.id, layer, ref],
    queryFn: ({ signal }) => api.teams.git.checkForUpdates({ stack, layer, ref }, { signal }),
    gcTime: 0,
    staleTime: 'static',
  });
  const update = check.isFetching || check.isError ? undefined : check.data;
  const checkAgain = (): void => (typed === ref ? void check.refetch() : setRef(typed));
  const layersWith = (source: GitSource): Stack['layers'] =>
    stack.layers.map((other) => (other.name === layer ? { ...other, source } : other));
  const apply = useMutation({
    mutationFn: (source: GitSource) =>
      changeStack(
        stack,
        { layers: layersWith(source) },
        t('layers.updated', { layer, version: shortCommit(source.commit) }),
      ),
    onSuccess: onClose,
  });
  const moves =
    update && (update.source.commit !== pinned.commit || update.source.ref !== pinned.ref);

  return (
    <CoverableDialog
      title={t('layers.updates-title', { layer })}
      size={update?.rows.length ? '94%' : 600}
      onClose={onClose}
    >
      {check.isFetching && (
        <Center h={120}>
          <JobProgress kind="git" waiting={t('layers.asking')} />
        </Center>
      )}
      {!check.isFetching && check.isError && (
        <>
          <ErrorAlert error={check.error} />
          <Text c="dimmed" mt="xs">
            {t('layers.stays', { version: shortCommit(pinned.commit) })}
          </Text>
        </>
      )}
      {update && <Changes update={update} pinned={pinned} />}
      <Group mt="md" gap="xs" align="flex-end">
        <TextInput
          label={t('layers.ref')}
          placeholder={t('layers.default-branch')}
          w={180}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => isEnter(event) && checkAgain()}
        />
        <Button variant="default" disabled={check.isFetching} onClick={checkAgain}>
          {t('layers.check-again')}
        </Button>
        <Button ml="auto" variant="default" onClick={onClose}>
          {moves || check.isFetching ? t('common.cancel') : t('common.close')}
        </Button>
        {moves && update.rows.length > 0 && (
          <CheckButton
            sides={{
              before: { stack },
              after: { stack: { ...stack, layers: layersWith(update.source) } },
            }}
          />
        )}
        {moves && (
          <Button
            loading={apply.isPending}
            onClick={onFirstClick(() => apply.mutate(update.source))}
          >
            {t('layers.update-to', { version: shortCommit(update.source.commit) })}
          </Button>
        )}
      </Group>
    </CoverableDialog>
  );
}
