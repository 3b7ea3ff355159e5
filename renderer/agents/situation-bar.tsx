import { Button, Checkbox, CloseButton, Group, Select, Text } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { useCommands } from '../shell/command.ts';
import { notifyError } from '../ui/notices.tsx';
import { pickPath } from '../ui/pick-path.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';
import classes from './agents.module.css';
import type { Situation } from './use-situation.ts';

const CONTEXT_SIZES = [
  { value: 'own', label: 'Each agent’s default' },
  ...[128_000, 200_000, 272_000, 500_000, 1_000_000].map((tokens) => ({
    value: String(tokens),
    label: `${formatNumber(tokens)} tokens`,
  })),
];

interface SituationBarProps {
  situation: Situation;
  onChange: (change: Situation) => void;
  showsAll: boolean;
  onShowAll: (all: boolean) => void;
}

export function SituationBar({
  situation: { project, contextTokens },
  onChange,
  showsAll,
  onShowAll,
}: SituationBarProps): ReactElement {
  const shorten = useShortPaths();
  const choose = (): Promise<void> =>
    pickPath('Choose the folder that you start the agent in').then(
      (path) => onChange({ project: path ?? project }),
      notifyError,
    );
  const clear = (): void => onChange({ project: undefined });
  useCommands([
    { id: 'agents-project', group: 'Agents', label: 'Choose a project…', run: choose },
    project !== undefined && {
      id: 'agents-no-project',
      group: 'Agents',
      label: 'Leave the project out',
      run: clear,
    },
    {
      id: 'agents-all',
      group: 'Agents',
      label: `${showsAll ? 'Hide' : 'Show'} agents that were not measured`,
      run: () => onShowAll(!showsAll),
    },
  ]);

  return (
    <Group className={classes.bar} gap="xs">
      <Text size="xs" c="dimmed">
        Project
      </Text>
      <Button
        variant="default"
        leftSection={<FolderOpen size={14} />}
        maw={320}
        title={project}
        onClick={() => void choose()}
      >
        <Text span inherit truncate>
          {project ? shorten(project) : 'Choose a project…'}
        </Text>
      </Button>
      {project && <CloseButton size="sm" aria-label="Leave the project out" onClick={clear} />}
      <Text size="xs" c="dimmed" ml="sm" component="label" htmlFor="context-size">
        Context size
      </Text>
      <Select
        id="context-size"
        w={200}
        allowDeselect={false}
        data={CONTEXT_SIZES}
        value={String(contextTokens ?? 'own')}
        onChange={(value) =>
          onChange({ contextTokens: value === 'own' ? undefined : Number(value) })
        }
      />
      <Checkbox
        ml="auto"
        label="More agents (not measured)"
        checked={showsAll}
        onChange={(event) => onShowAll(event.currentTarget.checked)}
      />
    </Group>
  );
}
