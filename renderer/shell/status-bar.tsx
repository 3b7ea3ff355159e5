import { Button, Group, Menu, Progress, Text } from '@mantine/core';
import { spotlight } from '@mantine/spotlight';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Check, ChevronsUpDown, Layers, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { say } from '../../shared/messages/say.ts';
import { orpc } from '../client/api.ts';
import { useAppInfo } from '../client/use-app-info.ts';
import { useStacks } from '../client/use-stacks.ts';
import { navigate } from './navigation.ts';
import classes from './shell.module.css';

const QUIET = { variant: 'subtle', color: 'gray', size: 'compact-xs', fw: 500 } as const;

function StackSwitcher(): ReactElement | null {
  const stacks = useStacks();
  const activate = useMutation(orpc.stacks.activate.mutationOptions());
  if (!stacks) return null;
  return (
    <Menu position="top-start" width={240}>
      <Menu.Target>
        <Button
          {...QUIET}
          maw={320}
          leftSection={<Layers size={13} />}
          rightSection={<ChevronsUpDown size={12} />}
        >
          Stack: {stacks.active.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {stacks.stacks.map(({ id, name }) => (
          <Menu.Item
            key={id}
            rightSection={id === stacks.active.id && <Check size={14} aria-label="active" />}
            onClick={() => activate.mutate({ id })}
          >
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={() => navigate({ screen: 'layers' })}>
          Manage layers and stacks
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function Jobs(): ReactElement {
  const [job] =
    useQuery(orpc.app.jobs.queryOptions({ meta: { follows: ['progress'] } })).data ?? [];
  return (
    <Group gap="xs" flex={1} wrap="nowrap">
      {job && (
        <>
          <Progress
            w={120}
            size="sm"
            value={(100 * job.done) / job.total}
            aria-label={say(job.label)}
          />
          <Text size="xs" c="dimmed" truncate>
            {say(job.label)}: {formatNumber(job.done)} of {formatNumber(job.total)}
          </Text>
        </>
      )}
    </Group>
  );
}

export function StatusBar(): ReactElement {
  const shortcut = useAppInfo()?.platform === 'darwin' ? '⌘K' : 'Ctrl+K';
  return (
    <footer className={classes.status}>
      <StackSwitcher />
      <Jobs />
      <Button {...QUIET} leftSection={<Search size={13} />} onClick={spotlight.open}>
        Commands ({shortcut})
      </Button>
    </footer>
  );
}
