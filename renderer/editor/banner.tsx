import { Button, Group, Text } from '@mantine/core';
import { Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface BannerProps {
  warning?: boolean;
  children: ReactNode;
  /** The ways forward, by their labels. */
  actions?: Record<string, (() => void) | undefined>;
}

export function Banner({ warning, children, actions = {} }: BannerProps): ReactElement {
  const [Icon, colour] = warning ? [TriangleAlert, 'yellow'] : [Info, 'blue'];
  return (
    <Group
      role="status"
      gap="xs"
      px="md"
      py={6}
      wrap="nowrap"
      flex="none"
      bg={`color-mix(in srgb, var(--mantine-color-${colour}-5) 13%, transparent)`}
      style={{ borderBottom: '1px solid var(--app-border)' }}
    >
      <Icon size={16} color={`var(--mantine-color-${colour}-text)`} />
      <Text flex={1}>{children}</Text>
      {Object.entries(actions).map(
        ([label, run]) =>
          run && (
            <Button key={label} variant="default" size="compact-xs" flex="none" onClick={run}>
              {label}
            </Button>
          ),
      )}
    </Group>
  );
}
