import { Button, SegmentedControl, Stack } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import { Play, WandSparkles } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';
import type { RouteTo } from '../shell/route.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Split } from '../ui/split.tsx';
import { t } from '../ui/words.ts';
import { TaskCases } from './cases/task-cases.tsx';
import { TriggerCases } from './cases/trigger-cases.tsx';
import classes from './evals.module.css';
import { Runs } from './results/runs.tsx';
import { SkillList } from './skill-list.tsx';
import { ImproveDialog } from './start/improve-dialog.tsx';
import { RunDialog } from './start/run-dialog.tsx';

type Tab = 'triggers' | 'tasks' | 'results';

export function EvalsScreen({ route }: { route: RouteTo<'tests'> }): ReactElement {
  const { skill, run, againstOverridden } = route;
  const [chosenTab, setTab] = useState<Tab>();
  const [dialog, setDialog] = useState<'run' | 'improve' | null>(null);
  const cases = useQuery(
    orpc.evals.cases.queryOptions({
      input: skill === undefined ? skipToken : { skill },
      meta: { follows: ['library'] },
    }),
  );
  const history = useQuery(
    orpc.evals.history.queryOptions({ input: { skill }, meta: { follows: ['library'] } }),
  );
  // A skill that has been tested opens on its answer, and any other on its cases.
  const firstTab = history.isPending || history.data?.runs.length ? 'results' : 'triggers';
  const tab = skill === undefined || run !== undefined ? 'results' : (chosenTab ?? firstTab);

  const openedAt = location.hash;

  function showTab(next: Tab): void {
    setTab(next);
    navigate({ screen: 'tests', skill }, { replace: true });
  }
  function closeRunDialog(): void {
    setDialog(null);
    // A run that was started has already left this route.
    if (againstOverridden && location.hash === openedAt)
      navigate({ screen: 'tests', skill }, { replace: true });
  }
  const tabs: { value: Tab; label: string }[] = [
    {
      value: 'triggers',
      label: t('evals.tab.triggers', { count: cases.data?.triggers.cases.length ?? '' }),
    },
    {
      value: 'tasks',
      label: t('evals.tab.tasks', { count: cases.data?.tasks.cases.length ?? '' }),
    },
    { value: 'results', label: t('evals.tab.results') },
  ];
  const runLabel = skill === undefined ? t('evals.run-all') : t('evals.run');

  useCommands([
    { id: 'tests-run', label: runLabel, group: t('evals.title'), run: () => setDialog('run') },
    cases.data && {
      id: 'tests-improve',
      label: t('evals.improve.command'),
      group: t('evals.title'),
      run: () => setDialog('improve'),
    },
    Boolean(cases.data?.overrides) && {
      id: 'tests-against-overridden',
      label: t('evals.against-overridden'),
      group: t('evals.title'),
      run: () => navigate({ screen: 'tests', skill, againstOverridden: true }),
    },
    ...tabs.map(
      ({ value }) =>
        cases.data &&
        value !== tab && {
          id: `tests-${value}`,
          label: t(`evals.show.${value}`),
          group: t('evals.title'),
          run: () => showTab(value),
        },
    ),
  ]);

  const content =
    tab === 'results' ? (
      <Runs key={skill} skill={skill} chosen={run} onRun={() => setDialog('run')} />
    ) : (
      <Loaded query={cases}>
        {(data) =>
          tab === 'triggers' ? (
            <TriggerCases key={skill} skill={data} />
          ) : (
            <TaskCases key={skill} skill={data} />
          )
        }
      </Loaded>
    );

  return (
    <Page
      title={t('evals.title')}
      toolbar={
        skill !== undefined && (
          <SegmentedControl
            aria-label={t('evals.view')}
            data={tabs}
            value={tab}
            onChange={showTab}
          />
        )
      }
      actions={
        <>
          {cases.data && (
            <Button
              variant="default"
              leftSection={<WandSparkles size={14} />}
              onClick={() => setDialog('improve')}
            >
              {t('evals.improve')}
            </Button>
          )}
          <Button leftSection={<Play size={14} />} onClick={() => setDialog('run')}>
            {runLabel}
          </Button>
        </>
      }
    >
      <Split
        id="tests"
        panes={[
          { id: 'skills', size: '20%', minSize: 180, content: <SkillList selected={skill} /> },
          {
            id: 'cases and results',
            minSize: 500,
            content: (
              <Stack className={classes.content} gap="md">
                {content}
              </Stack>
            ),
          },
        ]}
      />
      {(dialog === 'run' || againstOverridden) && !cases.isLoading && (
        <RunDialog
          skill={cases.data}
          againstOverridden={againstOverridden}
          onClose={closeRunDialog}
        />
      )}
      {dialog === 'improve' && cases.data && (
        <ImproveDialog skill={cases.data} onClose={() => setDialog(null)} />
      )}
    </Page>
  );
}
