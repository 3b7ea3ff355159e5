import { Code, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Outputs } from '../client/api.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { say, t } from '../ui/words.ts';

type Note = NonNullable<Outputs['updates']['preview']>['notes'][number] & {
  /** In the update of a whole layer. */
  skill?: string;
};

/** More than anyone reads in a dialog. */
const SHOWN_NOTES = 100;

function NoteLine({ note }: { note: Note }): ReactElement {
  const { skill, kind, message, file, line, excerpt, before, after } = note;
  const none = t('updates.dialog.no-value');
  return (
    <Group component="li" gap={8} wrap="nowrap" align="flex-start">
      <SeverityIcon severity={kind === 'source' ? 'hint' : 'warning'} size={14} />
      <Stack gap={2} flex={1} miw={0} align="flex-start" style={{ overflowWrap: 'anywhere' }}>
        <Group gap="0 8px">
          {skill && (
            <Text size="xs" fw={600}>
              {skill}
            </Text>
          )}
          <Text size="xs">{say(message)}</Text>
          {file && (
            <Text size="xs" c="dimmed">
              {line ? t('updates.dialog.place', { file, line }) : file}
            </Text>
          )}
        </Group>
        {excerpt && <Code fz={11.5}>{excerpt}</Code>}
        {after !== undefined && (
          <Text size="xs" c="dimmed">
            {t('updates.dialog.before', { value: before ?? none })}
            <br />
            {t('updates.dialog.after', { value: after ?? none })}
          </Text>
        )}
      </Stack>
    </Group>
  );
}

/** Give `count` if there are more than `notes`. */
export function WorthALook({
  notes,
  count = notes.length,
}: {
  notes: Note[];
  count?: number;
}): ReactElement {
  if (notes.length === 0) {
    return (
      <Text size="xs" c="dimmed">
        {t('updates.dialog.nothing-found')}
      </Text>
    );
  }
  const title = t('updates.dialog.worth-a-look', { count });
  return (
    <Stack gap={4}>
      <Text fw={600}>{title}</Text>
      <Stack
        component="ul"
        aria-label={title}
        tabIndex={0}
        gap={6}
        m={0}
        p={0}
        mah="22vh"
        style={{ overflowY: 'auto' }}
      >
        {notes.slice(0, SHOWN_NOTES).map((note, index) => (
          <NoteLine key={index} note={note} />
        ))}
        {count > SHOWN_NOTES && (
          <Text component="li" size="xs" c="dimmed" display="block">
            {t('updates.dialog.more', { count: count - SHOWN_NOTES })}
          </Text>
        )}
      </Stack>
    </Stack>
  );
}
