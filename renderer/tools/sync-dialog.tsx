import { Anchor, Checkbox, Stack, Text, Title } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { SecretsChoice, type SecretFile } from '../ui/secrets-choice.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';
import { t } from '../ui/words.ts';
import { changeDestination } from './change-destination.ts';
import { changesIn, titleOf, type Status } from './destination-status.ts';
import { ForecastNotes } from './forecast-notes.tsx';
import { PartDialog } from './part-dialog.tsx';
import { PlanPreview } from './plan-preview.tsx';

interface SyncDialogProps {
  statuses: Status[];
  /** They were only just set up. */
  isFirst: boolean;
  onClose: () => void;
}

function Preview({
  status,
  isAlone,
  ticked,
  onTick,
  onChoose,
}: {
  status: Status;
  isAlone: boolean;
  ticked: SecretFile[] | undefined;
  onTick: (secrets: SecretFile[]) => void;
  onChoose: () => void;
}): ReactElement {
  const { destination, plan, tools, failure } = status;
  const shorten = useShortPaths();
  return (
    <Stack gap="xs" component="section" aria-label={titleOf(status)}>
      <div>
        {!isAlone && (
          <Title order={3} size="h3">
            {titleOf(status)}
          </Title>
        )}
        <Text size="xs" c="dimmed">
          {shorten(destination.folder)} ·{' '}
          <Anchor component="button" type="button" inherit underline="always" onClick={onChoose}>
            {t('tools.row.choose-skills')}
          </Anchor>
        </Text>
      </div>
      {!plan && <ErrorAlert failure={failure ?? null} />}
      {plan && <PlanPreview plan={plan} isFolded={!isAlone} />}
      {plan && tools.map((tool) => <ForecastNotes key={tool.id} {...tool} />)}
      <SecretsChoice
        found={plan?.secrets}
        chosen={ticked ?? destination.secrets}
        onChange={onTick}
      />
    </Stack>
  );
}

export function SyncDialog({ statuses, isFirst, onClose }: SyncDialogProps): ReactElement {
  const [keepsInStep, setKeepsInStep] = useState(false);
  const changes = statuses.reduce((sum, status) => sum + changesIn(status), 0);
  const [first] = statuses;
  const tool = first && statuses.length === 1 ? titleOf(first) : undefined;
  const [choosing, setChoosing] = useState<Status>();
  const client = useQueryClient();
  // By destination, the files of secrets that the user has ticked and the preview does not show yet.
  const [ticked, setTicked] = useState<ReadonlyMap<string, SecretFile[]>>(new Map());
  if (choosing) return <PartDialog status={choosing} onClose={() => setChoosing(undefined)} />;

  async function tick(id: string, secrets: SecretFile[]): Promise<void> {
    setTicked((all) => new Map(all).set(id, secrets));
    await changeDestination(client, { id, secrets }).catch(notifyError);
    // A later tick has taken this one's place, and waits for a preview of its own.
    setTicked((all) => new Map([...all].filter(([, waiting]) => waiting !== secrets)));
  }

  async function sync(signal: AbortSignal): Promise<void> {
    const previews = statuses.flatMap(({ destination: { id }, plan }) =>
      plan ? { id, fingerprint: plan.fingerprint } : [],
    );
    const done = changes > 0 && (await api.tools.sync({ previews }, { signal }));
    for (const { id } of keepsInStep ? previews : [])
      await api.tools.change({ id, keepInStep: 'on' });
    if (done) offerUndo(tool ? t('tools.sync.done', { tool }) : t('tools.sync.done-all'), done);
  }

  return (
    <FormDialog
      title={tool ? t('tools.sync.title', { tool }) : t('tools.sync.title-all')}
      action={changes > 0 ? t('tools.sync.action', { count: changes }) : t('common.done')}
      size={640}
      ready={ticked.size === 0}
      progress={<JobProgress kind="publish" />}
      aside={
        isFirst && (
          <Checkbox
            label={t('tools.sync.keep-in-step')}
            description={t('tools.keep-in-step-help')}
            checked={keepsInStep}
            onChange={(event) => setKeepsInStep(event.currentTarget.checked)}
          />
        )
      }
      onSubmit={sync}
      onClose={onClose}
    >
      <Stack
        gap="lg"
        mah="calc(100vh - 260px)"
        p={2}
        pb="xs"
        tabIndex={0}
        role="group"
        aria-label={t('tools.sync.preview')}
        style={{ overflow: 'auto', borderBottom: '1px solid var(--app-border)' }}
      >
        {statuses.map((status) => (
          <Preview
            key={status.destination.id}
            status={status}
            isAlone={statuses.length === 1}
            ticked={ticked.get(status.destination.id)}
            onTick={(secrets) => void tick(status.destination.id, secrets)}
            onChoose={() => setChoosing(status)}
          />
        ))}
      </Stack>
    </FormDialog>
  );
}
