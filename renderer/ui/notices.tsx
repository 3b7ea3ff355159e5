import { Button, Group, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { failureOf } from '../client/failure.ts';

const NOTICE_MS = 4000;
/** Long enough to read, think and reach the button. */
const UNDO_MS = 15_000;

export function notify(message: string): void {
  notifications.show({
    message: <Text c="var(--mantine-color-text)">{message}</Text>,
    autoClose: NOTICE_MS,
  });
}

/** It stays until it is dismissed. */
export function notifyError(error: unknown): void {
  const { message, nextStep } = failureOf(error);
  notifications.show({
    id: message,
    color: 'red',
    title: message,
    message: nextStep,
    autoClose: false,
    style: { overflowWrap: 'anywhere' },
  });
}

export function notifyUndo(message: string, undo: () => Promise<unknown>): void {
  const id = crypto.randomUUID();
  function onUndo(): void {
    notifications.hide(id);
    undo().catch(notifyError);
  }
  notifications.show({
    id,
    autoClose: UNDO_MS,
    message: (
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text c="var(--mantine-color-text)" style={{ overflowWrap: 'anywhere' }}>
          {message}
        </Text>
        <Button variant="light" size="compact-xs" style={{ flexShrink: 0 }} onClick={onUndo}>
          Undo
        </Button>
      </Group>
    ),
  });
}
