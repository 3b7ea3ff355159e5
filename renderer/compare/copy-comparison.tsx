import { Box, Flex, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { api, orpc, type Outputs } from '../client/api.ts';
import { FOLLOWS_LIBRARY } from '../client/follows.ts';
import { LayerBadge } from '../ui/layer-badge.tsx';
import { Loaded } from '../ui/loaded.tsx';
import classes from '../ui/panes.module.css';
import { FileDiffs } from './file-diffs.tsx';
import { MarkedWords } from './marked-words.tsx';

function FieldCell({ value, other }: { value: string | null; other: string | null }): ReactElement {
  return (
    <Table.Td className={classes.marked}>
      {value === null ? (
        <Text span c="dimmed" inherit>
          Not set
        </Text>
      ) : (
        <MarkedWords text={value} against={other ?? ''} />
      )}
    </Table.Td>
  );
}

function Fields({
  comparison,
}: {
  comparison: Outputs['teams']['compare']['copies'];
}): ReactElement {
  return (
    <Box
      component="section"
      aria-label="Fields"
      tabIndex={0}
      className={classes.bar}
      p={0}
      mah="35%"
      style={{ overflow: 'auto' }}
    >
      <Table layout="fixed" horizontalSpacing={12} verticalSpacing={5} fz="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={160}>Field</Table.Th>
            <Table.Th>
              <LayerBadge layer={comparison.before.layer} />
            </Table.Th>
            <Table.Th>
              <LayerBadge layer={comparison.after.layer} />
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ verticalAlign: 'top' }}>
          {comparison.fields.map(({ key, before, after }) => (
            <Table.Tr key={key}>
              <Table.Th
                scope="row"
                className={classes.marked}
                fw={before === after ? 400 : 600}
                c={before === after ? 'dimmed' : undefined}
              >
                {key}
              </Table.Th>
              <FieldCell value={before} other={after} />
              <FieldCell value={after} other={before} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}

/** Two copies of a skill, by path. It fills its parent. */
export function CopyComparison({ before, after }: { before: string; after: string }): ReactElement {
  const query = useQuery(
    orpc.teams.compare.copies.queryOptions({ input: { before, after }, meta: FOLLOWS_LIBRARY }),
  );
  return (
    <Loaded query={query}>
      {(comparison) => (
        <Flex direction="column" h="100%">
          <Fields comparison={comparison} />
          <Box flex={1} mih={0}>
            <FileDiffs
              files={comparison.files}
              versions={[before, after]}
              read={(file) => api.teams.compare.file({ before, after, file })}
              beforeLabel={comparison.before.layer}
              afterLabel={comparison.after.layer}
            />
          </Box>
        </Flex>
      )}
    </Loaded>
  );
}
