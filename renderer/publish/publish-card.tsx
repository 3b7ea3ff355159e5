import { Button, Checkbox, Group, Progress, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { say } from '../../shared/messages/say.ts';
import { api, orpc, type Outputs } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { notifyUndo } from '../ui/notices.tsx';
import { FolderChoice } from './folder-choice.tsx';
import { PlanPreview } from './plan-preview.tsx';
import { ShareCard } from './share-card.tsx';

const SHOWN_ITEMS = 200;
const PROGRESS_MS = 300;

function Working({ onCancel }: { onCancel: () => void }): ReactElement {
  const { data } = useQuery(
    orpc.publish.progress.queryOptions({ refetchInterval: PROGRESS_MS, gcTime: 0 }),
  );
  return (
    <Group wrap="nowrap">
      <Progress flex={1} value={data ? (100 * data.done) / data.total : 0} aria-label="Progress" />
      <Text size="xs" c="dimmed">
        {data ? `${say(data.label)}: ${data.done} of ${data.total}` : 'Starting…'}
      </Text>
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
    </Group>
  );
}

export function PublishCard(): ReactElement {
  const [folder, setFolder] = useLocalStorage({
    key: 'publish-folder',
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  const [withdraw, setWithdraw] = useState(false);
  const running = useRef<AbortController>(null);

  /** Given a previewed plan, carries it out first. Either way it ends with a fresh preview. */
  const job = useMutation({
    meta: { showsError: true },
    async mutationFn(previewed: Outputs['publish']['plan'] | null) {
      running.current = new AbortController();
      const { signal } = running.current;
      const request = {
        folder: await api.app.resolvePath({ path: folder }),
        withdraw,
        limit: SHOWN_ITEMS,
      };
      if (previewed) {
        const { undo } = await api.publish.apply(
          { ...request, fingerprint: previewed.fingerprint },
          { signal },
        );
        notifyUndo(
          withdraw ? `Removed the published skills from ${folder}.` : `Published to ${folder}.`,
          () => api.authoring.undo({ undo }).then(() => job.reset()),
        );
      }
      return api.publish.plan(request, { signal });
    },
  });
  function startOver(): void {
    running.current?.abort();
    job.reset();
  }

  const plan = job.data;
  const changes = plan ? plan.counts.add + plan.counts.update + plan.counts.remove : 0;
  const canPreview = folder.trim() !== '' && !job.isPending;
  const verb = withdraw ? 'Remove' : 'Publish';
  useCommands([
    canPreview && {
      id: 'publish-preview',
      group: 'Share',
      label: `Preview publishing to ${folder}`,
      run: () => job.mutate(null),
    },
    plan &&
      changes > 0 && {
        id: 'publish-apply',
        group: 'Share',
        label: `${verb} as previewed`,
        run: () => job.mutate(plan),
      },
  ]);

  return (
    <ShareCard
      title="Publish to a folder"
      summary="Writes the winning copy of each skill where an agent reads it. Skillstack touches only what it put there, and never a copy that was edited since."
    >
      <FolderChoice
        value={folder}
        onChange={(chosen) => {
          startOver();
          setFolder(chosen);
        }}
      />
      <Checkbox
        label="Remove what was published there, instead"
        checked={withdraw}
        onChange={(event) => {
          startOver();
          setWithdraw(event.currentTarget.checked);
        }}
      />
      <ErrorAlert error={job.error} />
      {plan && <PlanPreview plan={plan} />}
      {job.isPending && <Working onCancel={startOver} />}
      <Group gap="xs" justify="flex-end">
        <Button
          variant={plan ? 'default' : 'filled'}
          disabled={folder.trim() === ''}
          // Not `disabled`, which would drop the keyboard's focus.
          data-disabled={job.isPending || undefined}
          aria-disabled={job.isPending}
          onClick={() => canPreview && job.mutate(null)}
        >
          {plan ? 'Preview again' : 'Preview'}
        </Button>
        {plan && changes > 0 && (
          <Button onClick={() => job.mutate(plan)}>
            {verb} {count(changes, withdraw ? 'skill' : 'change')}
          </Button>
        )}
      </Group>
    </ShareCard>
  );
}
