import { Button, Group, Text } from '@mantine/core';
import { notifications, notificationsStore, type NotificationData } from '@mantine/notifications';
import { say } from '../../shared/messages/say.ts';
import { failureOf } from '../client/failure.ts';

const NOTICE_MS = 4000;
/** Long enough to read, think and reach the button. */
const UNDO_MS = 15_000;

const SHOWN = 3;

/** The oldest makes room, as an Undo that waits in a queue comes too late. */
function show(notice: NotificationData): void {
  const [oldest, ...others] = notificationsStore.getState().notifications;
  if (oldest?.id && others.length + 1 >= SHOWN) notifications.hide(oldest.id);
  notifications.show(notice);
}

export function notify(message: string): void {
  show({
    message: <Text c="var(--mantine-color-text)">{message}</Text>,
    autoClose: NOTICE_MS,
  });
}

/** It stays until it is dismissed. */
export function notifyError(error: unknown): void {
  const { message, nextStep } = failureOf(error);
  show({
    id: say(message),
    color: 'red',
    title: say(message),
    message: nextStep && say(nextStep),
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
  show({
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
