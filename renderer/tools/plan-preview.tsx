import { Badge, Box, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Outputs } from '../client/api.ts';
import { LayerBadge } from '../ui/layer-badge.tsx';
import { formatList, say, sortByName, t } from '../ui/words.ts';
import { NoteLine } from './note-line.tsx';

type PublishPlan = Outputs['publish']['plan'];

const COLOURS: Record<keyof PublishPlan['counts'], string> = {
  add: 'green',
  update: 'blue',
  remove: 'red',
  skip: 'yellow',
  unchanged: 'gray',
};

export function PlanPreview({
  plan: { items, counts },
  isFolded,
}: {
  plan: PublishPlan;
  isFolded: boolean;
}): ReactElement {
  const present = (Object.keys(COLOURS) as (keyof PublishPlan['counts'])[]).filter(
    (action) => counts[action] > 0,
  );
  const unseen = present.reduce((sum, action) => sum + counts[action], -items.length);
  const rows = sortByName(
    items,
    ({ name }) => name,
    ({ action, warning }) => (warning ? 'warning' : action),
  );
  if (items.length === 0) return <Text c="dimmed">{t('tools.plan.empty')}</Text>;

  return (
    <details open={!isFolded || items.some(({ warning }) => warning)}>
      <Text component="summary" fw={600} mb={4} style={{ cursor: 'pointer' }}>
        {formatList(present.map((action) => t(`tools.count.${action}`, { count: counts[action] })))}
      </Text>
      <Box
        mah="max(160px, 100vh - 560px)"
        style={{ overflow: 'auto', borderBottom: '1px solid var(--app-border)' }}
        tabIndex={0}
        role="region"
        aria-label={t('tools.plan')}
      >
        <Table verticalSpacing={5} horizontalSpacing={4}>
          <Table.Tbody>
            {rows.map(({ name, action, path, layer, message, warning }) => (
              <Table.Tr key={`${name} ${path}`} style={{ verticalAlign: 'top' }}>
                <Table.Td w={92}>
                  <Badge color={COLOURS[action]}>{t(`tools.action.${action}`)}</Badge>
                </Table.Td>
                <Table.Td style={{ overflowWrap: 'anywhere' }}>
                  <Text>{name}</Text>
                  {warning && <NoteLine>{say(warning)}</NoteLine>}
                  {message && (
                    <Text size="xs" c="dimmed">
                      {say(message)}
                    </Text>
                  )}
                </Table.Td>
                <Table.Td ta="right" w={190}>
                  {layer && <LayerBadge layer={layer} />}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        {unseen > 0 && (
          <Text size="xs" c="dimmed" mt={4}>
            {t('tools.plan.more', { count: unseen })}
          </Text>
        )}
      </Box>
    </details>
  );
}
