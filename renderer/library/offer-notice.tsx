import { Alert, Button, Group, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { t } from '../ui/words.ts';

interface OfferNoticeProps {
  action: string;
  isWorking: boolean;
  onAccept: () => void;
  onDismiss: () => void;
  children: ReactNode;
}

/** A line above the table that suggests one thing to do. */
export function OfferNotice({
  action,
  isWorking,
  onAccept,
  onDismiss,
  children,
}: OfferNoticeProps): ReactElement {
  return (
    <Alert
      role="note"
      color="blue"
      radius={0}
      px="md"
      py={8}
      icon={<SeverityIcon severity="hint" />}
      withCloseButton
      closeButtonLabel={t('library.dismiss')}
      onClose={onDismiss}
      styles={{
        root: { flexShrink: 0 },
        wrapper: { alignItems: 'center' },
        icon: { margin: '0 8px 0 0' },
        closeButton: { marginLeft: 8 },
      }}
    >
      <Group gap="xs" justify="space-between">
        <Text size="xs" flex="1 1 240px">
          {children}
        </Text>
        <Button variant="default" size="compact-xs" loading={isWorking} onClick={onAccept}>
          {action}
        </Button>
      </Group>
    </Alert>
  );
}
