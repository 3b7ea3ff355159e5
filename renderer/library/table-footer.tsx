import { Group, Text, Tooltip } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { say, t } from '../ui/words.ts';
import { UsageLink } from '../usage/index.ts';
import { CopyMark } from './copy-mark.tsx';
import classes from './library.module.css';
import { useOpenDialog } from './open-dialog.ts';

const ON_FOCUS_TOO = { hover: true, focus: true, touch: true };

export function TableFooter(): ReactElement {
  const open = useOpenDialog();
  const cost = useQuery(orpc.library.cost.queryOptions()).data;
  const advice = useQuery(orpc.editor.libraryHints.queryOptions({ meta: { follows: ['library'] } }))
    .data?.map(({ message }) => say(message))
    .join(' ');
  return (
    <div className={classes.footer}>
      {cost && (
        <Tooltip
          events={ON_FOCUS_TOO}
          label={
            cost.sampled
              ? t('library.cost-sampled', { bodies: cost.bodies, sampled: cost.sampled })
              : t('library.cost-hint', { bodies: cost.bodies })
          }
        >
          <Text size="xs" c="dimmed" flex="none" tabIndex={0}>
            {t('library.cost', { tokens: cost.listing })}
          </Text>
        </Tooltip>
      )}
      {advice && (
        <Tooltip label={advice} events={ON_FOCUS_TOO}>
          <Group tabIndex={0} role="note" aria-label={advice} ml={-4} mr={8} flex="none">
            <SeverityIcon severity="hint" size={14} />
          </Group>
        </Tooltip>
      )}
      <UsageLink onClick={() => open({ kind: 'usage' })} />
      <Tooltip label={t('library.legend-hint')} events={ON_FOCUS_TOO}>
        <Group gap={5} wrap="nowrap" c="dimmed" fz="xs" ml="auto" flex="none" tabIndex={0}>
          <CopyMark state="overridden" colour="currentColor" /> {t('library.legend-overridden')}
          <span />
          <CopyMark state="wins" colour="currentColor" /> {t('library.mark.wins')}
        </Group>
      </Tooltip>
    </div>
  );
}
