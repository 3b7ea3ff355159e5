import { Badge, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { readCopySource } from '../../shared/copy-source.ts';
import { orpc, type Outputs } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';
import { formatWhen } from '../ui/format-when.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { formatList, say, sortByName, t } from '../ui/words.ts';

type Origin = NonNullable<Outputs['transfer']['origin']>;

export function SkillTags({ name }: { name: string }): ReactElement | null {
  const tags = useQuery(orpc.authoring.sharedTags.queryOptions({ input: { names: [name] } })).data;
  if (!tags?.length) return null;
  return (
    <Group gap={4} role="list" aria-label={t('library.tags')}>
      {sortByName(tags, String).map((tag) => (
        <Badge key={tag} role="listitem" color="gray">
          {tag}
        </Badge>
      ))}
    </Group>
  );
}

function originWords({ kind, source, ref, commit, at, lockFile }: Origin): string {
  const version = formatList([ref, commit?.slice(0, 7)].flatMap((part) => part || []));
  const copied = kind === 'copy' && readCopySource(source);
  const named = copied ? t('library.origin.in-layer', copied) : source;
  const from = version ? t('library.origin.version', { source: named, version }) : named;
  if (lockFile) return t('library.origin.installed', { from, lockFile });
  const how = kind === 'copy' ? 'copied' : 'imported';
  return at
    ? t(`library.origin.${how}-on`, { from, when: formatWhen(at) })
    : t(`library.origin.${how}`, { from });
}

export function SkillOrigin({ path }: { path: string }): ReactElement | null {
  const { data, error } = useQuery(
    orpc.transfer.origin.queryOptions({ input: { path }, meta: { follows: ['authoring'] } }),
  );
  const failure = error && failureOf(error);
  const words =
    failure?.code === 'lock-file-unreadable' ? say(failure.message) : data && originWords(data);
  if (!words) return null;
  return (
    <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
      {words}
    </Text>
  );
}

/** Needs attention has these. */
const LISTED = new Set(['missing-file', 'similar-description']);

/** Advice is folded away and not counted: unlike what needs attention, it stops nothing. */
export function SkillHints({ path }: { path: string }): ReactElement | null {
  const hints = useQuery(
    orpc.editor.hints.queryOptions({ input: { path }, meta: { follows: ['library'] } }),
  ).data?.filter(({ code }) => !LISTED.has(code));
  if (!hints?.length) return null;
  return (
    <details>
      <Text component="summary" size="xs" c="dimmed" style={{ cursor: 'pointer' }}>
        {t('library.tips')}
      </Text>
      <Stack gap={6} mt={6}>
        {hints.map(({ message }, index) => (
          <Group key={index} gap={8} wrap="nowrap" align="flex-start">
            <SeverityIcon severity="hint" size={14} />
            <Text size="xs" flex={1} style={{ overflowWrap: 'anywhere' }}>
              {say(message)}
            </Text>
          </Group>
        ))}
      </Stack>
    </details>
  );
}
