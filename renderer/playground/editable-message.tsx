import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { Pencil } from 'lucide-react';
import { memo, useState, type ReactElement } from 'react';
import type { EventOf } from '../../shared/turns/events.ts';
import { useCommands } from '../shell/command.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { isEnter } from '../ui/keys.ts';
import { resend } from './resend.ts';
import { UserMessage } from './user-message.tsx';

interface EditableMessageProps {
  turn: number;
  started: EventOf<'turn-started'>;
  isLast: boolean;
}

export const EditableMessage = memo(
  ({ turn, started, isLast }: EditableMessageProps): ReactElement => {
    const [text, setText] = useState<string | null>(null);
    const edit = (): void => setText(started.message);
    useCommands([
      isLast && {
        id: 'edit-message',
        group: 'This chat',
        label: 'Edit and resend the last message',
        run: edit,
      },
    ]);
    if (text === null)
      return (
        <UserMessage
          started={started}
          action={<IconButton icon={Pencil} label="Edit and resend" onClick={edit} />}
        />
      );

    const submit = (): void =>
      void resend({ turn, message: text }).then((sent) => sent && setText(null));
    return (
      <Stack gap={6}>
        <Textarea
          aria-label="Edit the message"
          size="sm"
          autosize
          maxRows={12}
          autoFocus
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === 'Escape' && !event.nativeEvent.isComposing) setText(null);
            if (!isEnter(event) || event.shiftKey) return;
            event.preventDefault();
            submit();
          }}
        />
        <Group gap="xs">
          <Text size="xs" c="dimmed" flex={1}>
            This replaces the answer and all that follows it. Files that were written stay.
          </Text>
          <Button variant="default" onClick={() => setText(null)}>
            Cancel
          </Button>
          <Button onClick={submit}>Resend</Button>
        </Group>
      </Stack>
    );
  },
);
