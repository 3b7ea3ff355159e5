import { ActionIcon, Anchor, Button, Group, Menu, Stack, Switch, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { CircleCheck, CircleDashed, Ellipsis } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { useStacks } from '../client/use-stacks.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';
import { formatAll, joinSentences, say, t } from '../ui/words.ts';
import { changesIn, standingOf, titleOf, type Status } from './destination-status.ts';
import { EditDialog } from './edit-dialog.tsx';
import { NoteLine } from './note-line.tsx';
import { PartDialog } from './part-dialog.tsx';
import { StopDialog } from './stop-dialog.tsx';
import classes from './tools.module.css';

const NOTES_SHOWN = 5;

function useSource({ stack, part }: Status['destination']): string[] {
  const { stacks = [] } = useStacks() ?? {};
  const name = stacks.length > 1 && stacks.find(({ id }) => id === stack)?.name;
  const [tags, count] = [formatAll(part?.tags ?? []), part?.names.length ?? 0];
  return [
    name && t('tools.source.stack', { name }),
    tags && count > 0 && t('tools.source.both', { tags, count }),
    tags && count === 0 && t('tools.source.tags', { tags }),
    !tags && count > 0 && t('tools.source.names', { count }),
  ].flatMap((words) => words || []);
}

export function DestinationRow({
  status,
  onSync,
}: {
  status: Status;
  onSync: () => void;
}): ReactElement {
  const { destination, tools, edited, held, failure } = status;
  const { id, folder, keepInStep } = destination;
  const [dialog, setDialog] = useState<'part' | 'stop' | Status['edited'][number]>();
  const change = useMutation(orpc.tools.change.mutationOptions());
  const reveal = useMutation(orpc.app.reveal.mutationOptions());
  const shorten = useShortPaths();
  const source = useSource(destination);
  const title = titleOf(status);
  const { text, isInStep } = standingOf(status);
  const Mark = isInStep ? CircleCheck : CircleDashed;
  const close = (): void => setDialog(undefined);

  // A change that Keep in step holds back is among `held` already.
  const standIns = (status.plan?.items ?? []).flatMap(({ action, warning }) =>
    warning && (action === 'unchanged' || keepInStep !== 'on') ? warning : [],
  );
  const notes = [
    keepInStep === 'paused' && <NoteLine key="paused">{t('tools.row.paused')}</NoteLine>,
    ...[...held, ...standIns]
      .slice(0, NOTES_SHOWN)
      .map((why) => <NoteLine key={say(why)}>{say(why)}</NoteLine>),
    ...edited.slice(0, NOTES_SHOWN).map((edit) => (
      <NoteLine
        key={edit.path}
        actions={
          <Button
            variant="default"
            size="compact-xs"
            title={t('tools.row.review-named', { name: edit.name })}
            onClick={() => setDialog(edit)}
          >
            {t('tools.row.review')}
          </Button>
        }
      >
        {t('tools.row.edited', { name: edit.name })}
      </NoteLine>
    )),
    ...tools.flatMap(({ id: tool, name, forecast }) =>
      forecast?.warnings.length ? (
        <NoteLine
          key={tool}
          actions={
            <Anchor component="button" underline="always" onClick={onSync}>
              {t('tools.row.why')}
            </Anchor>
          }
        >
          {t('tools.row.warnings', {
            tool: name,
            warnings: joinSentences(forecast.warnings.map(({ summary }) => say(summary))),
          })}
        </NoteLine>
      ) : (
        []
      ),
    ),
    failure && <ErrorAlert key="failure" failure={failure} />,
  ].filter(Boolean);

  return (
    <li className={classes.row} aria-label={title}>
      <div className={classes.head}>
        <div>
          <Text fw={600}>{title}</Text>
          <Text size="xs" c="dimmed">
            {shorten(folder)}
          </Text>
          <Text size="xs" c="dimmed">
            {source.join(' · ')}
          </Text>
        </div>
        <Group gap={6} wrap="nowrap" role="status">
          <Mark
            size={16}
            style={{ flexShrink: 0 }}
            color={`var(--mantine-color-${isInStep ? 'green' : 'yellow'}-text)`}
          />
          <Text>{text}</Text>
        </Group>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          {!isInStep && status.plan && (
            <Button variant={changesIn(status) > 0 ? 'filled' : 'default'} onClick={onSync}>
              {changesIn(status) > 0 ? t('tools.row.sync') : t('common.details')}
            </Button>
          )}
          <Switch
            label={t('tools.row.keep-in-step')}
            size="xs"
            wrapperProps={{ title: t('tools.keep-in-step-help') }}
            styles={{ label: { whiteSpace: 'nowrap' } }}
            checked={keepInStep === 'on'}
            onChange={(event) =>
              change.mutate({ id, keepInStep: event.currentTarget.checked ? 'on' : 'off' })
            }
          />
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={t('tools.row.more', { tool: title })}
              >
                <Ellipsis size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => setDialog('part')}>
                {t('tools.row.choose-skills')}
              </Menu.Item>
              <Menu.Item onClick={onSync}>{t('tools.row.see')}</Menu.Item>
              <Menu.Item onClick={() => reveal.mutate({ path: folder })}>
                {t('tools.row.reveal')}
              </Menu.Item>
              <Menu.Item onClick={() => setDialog('stop')}>{t('tools.row.stop')}</Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
      </div>
      {notes.length > 0 && (
        <Stack gap={6} mt={8}>
          {notes}
        </Stack>
      )}
      {dialog === 'part' && <PartDialog status={status} onClose={close} />}
      {dialog === 'stop' && <StopDialog status={status} onClose={close} />}
      {typeof dialog === 'object' && <EditDialog status={status} edit={dialog} onClose={close} />}
    </li>
  );
}
