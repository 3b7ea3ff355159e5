import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { z } from 'zod';
import type { CheckRequestInput } from '../../../shared/evals/change-check/request.ts';
import { modelChoiceSchema } from '../../../shared/models/model-choice.ts';
import { api, orpc } from '../../client/api.ts';
import { useRequestId } from '../../client/use-request-id.ts';
import { useRunners } from '../../models/index.ts';
import { CoverableDialog } from '../../ui/coverable-dialog.tsx';
import { ErrorAlert } from '../../ui/error-alert.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { onFirstClick } from '../../ui/first-click.ts';
import { useStoredState } from '../../ui/use-stored-state.ts';
import { t } from '../../ui/words.ts';
import { DraftDialog } from '../cases/draft-dialog.tsx';
import { RunView } from '../results/run-view.tsx';
import { CapInput, capIn, type Cap } from '../start/cap-input.tsx';
import { EstimateCard } from '../start/estimate-card.tsx';
import { ModelsInput } from '../start/models-input.tsx';
import { useTaskOptions } from '../start/use-task-options.tsx';

export interface CheckDialogProps {
  /** Null while they are not known. */
  sides: Pick<CheckRequestInput, 'before' | 'after'> | null;
  /** Offered when the change is not safe. */
  onUndo?: (() => void) | undefined;
  onClose: () => void;
  children?: ReactNode;
}

const TITLE = t('evals.check.title');
const SHOWN_UNTESTED = 3;
const modelsSchema = z.array(modelChoiceSchema).nullable();

function Setup({
  sides,
  onStarted,
  onClose,
  children,
}: CheckDialogProps & { onStarted: (run: string) => void }): ReactElement {
  const { usual } = useRunners();
  const [picked, setModels] = useStoredState(localStorage, 'check-models', modelsSchema, null);
  const models = picked ?? [usual];
  const [cap, setCap] = useState<Cap>({});
  const [hasTasks, setHasTasks] = useState(false);
  const [taskOptions, taskControls] = useTaskOptions(models, hasTasks);
  const [drafting, setDrafting] = useState<string>();
  const requestId = useRequestId();
  const request = sides && models.length > 0 ? { ...sides, ...taskOptions, models } : null;
  const estimate = useQuery(
    orpc.evals.estimateCheck.queryOptions({
      input: request ?? skipToken,
      placeholderData: keepPreviousData,
      gcTime: 0,
      meta: { follows: ['library'] },
    }),
  );
  const { check, cases = 0, dollars } = estimate.data ?? {};
  if (check && check.hasTasks !== hasTasks) setHasTasks(check.hasTasks);
  const inDollars = Boolean(dollars);
  const limit = capIn(cap, inDollars);

  if (drafting !== undefined)
    return <DraftDialog skill={drafting} onClose={() => setDrafting(undefined)} />;
  return (
    <FormDialog
      title={TITLE}
      action={t('evals.check.start')}
      size="lg"
      ready={request !== null && cases > 0 && estimate.isSuccess && !estimate.isPlaceholderData}
      onSubmit={async (signal) =>
        request &&
        onStarted(await api.evals.startCheck({ ...request, ...limit, requestId }, { signal }))
      }
      onDone={() => undefined}
      onClose={onClose}
    >
      <Text c="dimmed">{t('evals.check.scope')}</Text>
      {children}
      <ModelsInput value={models} onChange={setModels} />
      {taskControls}
      {Boolean(estimate.data?.requests) && (
        <CapInput inDollars={inDollars} value={cap} onChange={setCap} />
      )}
      <ErrorAlert error={estimate.error} />
      {request && !estimate.isError && (
        <EstimateCard estimate={estimate.data} cap={limit}>
          {check?.draftable.slice(0, SHOWN_UNTESTED).map((skill) => (
            <Text key={skill} c="orange">
              {t('evals.check.untested', { skill })}{' '}
              <Anchor
                component="button"
                type="button"
                underline="always"
                onClick={() => setDrafting(skill)}
              >
                {t('evals.check.draft')}
              </Anchor>
            </Text>
          ))}
        </EstimateCard>
      )}
    </FormDialog>
  );
}

/** Says what a change can affect and what checking that costs, and then gives the answer. */
export function CheckDialog(props: CheckDialogProps): ReactElement {
  const { onUndo, onClose } = props;
  const [run, setRun] = useState<string>();
  if (run === undefined) return <Setup {...props} onStarted={setRun} />;

  function undo(): void {
    onUndo?.();
    onClose();
  }
  return (
    <CoverableDialog title={TITLE} size={880} onClose={onClose}>
      <Stack gap="md">
        <RunView
          id={run}
          actions={({ conclusion }) =>
            onUndo &&
            conclusion.tone === 'bad' && (
              <Button variant="default" onClick={onFirstClick(undo)}>
                {t('evals.check.undo')}
              </Button>
            )
          }
        />
        <Group justify="space-between">
          <Text size="xs" c="dimmed">
            {t('evals.check.kept')}
          </Text>
          <Button variant="default" onClick={onClose}>
            {t('common.close')}
          </Button>
        </Group>
      </Stack>
    </CoverableDialog>
  );
}
