import { Box, Group, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import classes from './page.module.css';

interface PageProps {
  title: ReactNode;
  /** Beside the title: tabs, a search box, a picker. */
  toolbar?: ReactNode;
  /** At the right, with the main action last. */
  actions?: ReactNode;
  /** Pads the body and lets it scroll. Without this it is filled edge to edge, as by panes. */
  scroll?: boolean;
  children: ReactNode;
}

/** The frame of every screen. */
export function Page({ title, toolbar, actions, scroll, children }: PageProps): ReactElement {
  return (
    <div className={classes.page}>
      <div className={classes.header}>
        <Title order={1} size="h2" lineClamp={1} style={{ flexShrink: 0 }} maw="40%">
          {title}
        </Title>
        <Group className={classes.toolbar} gap="xs" wrap="nowrap">
          {toolbar}
        </Group>
        <Group gap="xs" ml="auto">
          {' '}
          {actions}
        </Group>
      </div>
      <Box
        className={classes.body}
        p={scroll ? 'md' : 0}
        style={{ overflow: scroll ? 'auto' : 'hidden' }}
      >
        {children}
      </Box>
    </div>
  );
}
