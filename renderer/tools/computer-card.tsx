import { Button, Group, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, orpc, type Inputs } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { navigate, useRoute } from '../shell/navigation.ts';
import { Loaded } from '../ui/loaded.tsx';
import { notifyError } from '../ui/notices.tsx';
import { pickPath } from '../ui/pick-path.tsx';
import { ShareCard } from '../ui/share-card.tsx';
import { t } from '../ui/words.ts';
import { ChooseToolsDialog } from './choose-tools-dialog.tsx';
import { DestinationRow } from './destination-row.tsx';
import { changesIn, FOLLOWS_SKILLS } from './destination-status.ts';
import { StillThereNotes } from './still-there-notes.tsx';
import { SyncDialog } from './sync-dialog.tsx';
import classes from './tools.module.css';

const choose = (): void => navigate({ screen: 'tools', choose: true }, { replace: true });
const stopChoosing = (): void => navigate({ screen: 'tools' }, { replace: true });

export function ComputerCard(): ReactElement {
  const route = useRoute();
  const query = useQuery(orpc.tools.status.queryOptions({ meta: FOLLOWS_SKILLS }));
  const tools = useQuery(
    orpc.tools.list.queryOptions({ input: {}, meta: { follows: ['settings.destinations'] } }),
  );
  // The tools' settings are not watched, and the user may have been changing them.
  useWindowEvent('focus', () => void Promise.all([query.refetch(), tools.refetch()]));
  const [syncing, setSyncing] = useState<{ ids: string[]; isFirst: boolean } | undefined>(
    route.screen === 'tools' && route.preview ? { ids: route.preview, isFirst: true } : undefined,
  );
  const statuses = query.data ?? [];
  const behind = statuses.flatMap((status) => (changesIn(status) > 0 ? status.destination.id : []));
  const waiting = (tools.data ?? []).filter(({ found, isSetUp }) => found && !isSetUp);

  async function preview(ids: string[]): Promise<void> {
    await query.refetch();
    stopChoosing();
    setSyncing({ ids, isFirst: true });
  }
  const setUp = useMutation({
    mutationFn: async (request: Inputs['tools']['setUp']) =>
      preview((await api.tools.setUp(request)).ids),
  });
  const chooseFolder = (): Promise<void> =>
    pickPath(t('tools.folder.pick')).then((folder) => {
      if (folder) setUp.mutate({ folder });
    }, notifyError);
  const sync = (ids: string[]): void => setSyncing({ ids, isFirst: false });
  useCommands([
    behind.length > 0 && {
      id: 'sync-tools',
      group: t('shell.screen.tools'),
      label: t('tools.sync-command'),
      run: () => sync(behind),
    },
    {
      id: 'deliver-to-folder',
      group: t('shell.screen.tools'),
      label: t('tools.folder.command'),
      run: chooseFolder,
    },
  ]);

  return (
    <ShareCard title={t('tools.computer')} summary={t('tools.computer.help')}>
      <Loaded query={query}>
        {() => (
          <>
            <ul className={classes.rows} aria-label={t('tools.list')}>
              {statuses.map((status) => (
                <DestinationRow
                  key={status.destination.id}
                  status={status}
                  onSync={() => sync([status.destination.id])}
                />
              ))}
              {waiting.map(({ id, name }) => (
                <li key={id} className={`${classes.row} ${classes.head}`} aria-label={name}>
                  <Text fw={600}>{name}</Text>
                  <Text c="dimmed">{t('tools.not-set-up')}</Text>
                  <Button
                    variant={statuses.length === 0 ? 'filled' : 'default'}
                    ml="auto"
                    disabled={setUp.isPending}
                    onClick={() => setUp.mutate({ tools: [id] })}
                  >
                    {t('tools.set-up')}
                  </Button>
                </li>
              ))}
            </ul>
            <StillThereNotes />
            <Group gap="xs">
              <Button
                variant={statuses.length + waiting.length === 0 ? 'filled' : 'default'}
                onClick={choose}
              >
                {statuses.length === 0 ? t('tools.choose') : t('tools.add')}
              </Button>
              <Button variant="subtle" onClick={() => void chooseFolder()}>
                {t('tools.folder')}
              </Button>
              {behind.length > 1 && (
                <Button variant="default" ml="auto" onClick={() => sync(behind)}>
                  {t('tools.sync-all')}
                </Button>
              )}
            </Group>
            {route.screen === 'tools' && route.choose && (
              <ChooseToolsDialog onSetUp={preview} onClose={stopChoosing} />
            )}
            {syncing && (
              <SyncDialog
                statuses={statuses.filter(({ destination }) =>
                  syncing.ids.includes(destination.id),
                )}
                isFirst={syncing.isFirst}
                onClose={() => {
                  setSyncing(undefined);
                  // Back or a reload must not open it again.
                  if (route.screen === 'tools' && route.preview) stopChoosing();
                }}
              />
            )}
          </>
        )}
      </Loaded>
    </ShareCard>
  );
}
