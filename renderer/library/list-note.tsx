import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import classes from './library.module.css';
import type { Search } from './library-toolbar.tsx';
import { useOpenDialog } from './open-dialog.ts';

interface ListNoteProps {
  search: Search;
  hasRows: boolean;
  onChange: (change: Partial<Search>) => void;
}

/** A line above the list, for what goes with the present filter. */
export function ListNote({
  search: { tag, filter },
  hasRows,
  onChange,
}: ListNoteProps): ReactElement {
  const open = useOpenDialog();
  const line = (text: string, action: string, run: () => void): ReactElement => (
    <Group className={classes.note} justify="space-between" wrap="nowrap">
      <Text size="xs" truncate>
        {text}
      </Text>
      <Button variant="default" size="compact-xs" style={{ flexShrink: 0 }} onClick={run}>
        {action}
      </Button>
    </Group>
  );
  return (
    <>
      {tag !== undefined &&
        line(`Only skills tagged ${tag}`, 'Show all', () => onChange({ tag: undefined }))}
      {filter === 'problems' &&
        hasRows &&
        line('Many problems can be fixed for you. You see each change first.', 'Fix all', () =>
          open({ kind: 'fix', paths: 'all' }),
        )}
    </>
  );
}
