import { Box, CloseButton, SegmentedControl, Stack, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { orpc } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import type { RouteTo } from '../shell/route.ts';
import { useLayerColour } from '../ui/layer-colour.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Split } from '../ui/split.tsx';
import { DetailPane } from './detail-pane.tsx';
import { LayerProblems } from './layer-problems.tsx';
import { NoRows } from './no-rows.tsx';
import { SkillTable } from './skill-table.tsx';
import { TableFooter } from './table-footer.tsx';
import { useRows, type RowFilter } from './use-rows.ts';

const FILTERS: [RowFilter, string][] = [
  ['all', 'All'],
  ['overridden', 'Overridden'],
  ['problems', 'Problems'],
  ['off', 'Off'],
];

const select = (skill: string): void => navigate({ screen: 'library', skill }, { replace: true });

export function LibraryScreen({ route }: { route: RouteTo<'library'> }): ReactElement {
  const [{ query, filter }, setSearch] = useState({ query: '', filter: 'all' as RowFilter });
  const [firstVisible, setFirstVisible] = useState(0);
  const rows = useRows({ query, filter }, firstVisible);
  const layers = useQuery(orpc.library.layers.queryOptions()).data;
  const colourOf = useLayerColour();
  const columns = useMemo(
    () => (layers ?? []).map(({ name }) => ({ name, colour: colourOf(name) })),
    [layers, colourOf],
  );
  const selected = route.skill ?? rows.data?.first;

  function search(next: { query?: string; filter?: RowFilter }): void {
    setSearch({ query, filter, ...next });
    setFirstVisible(0);
  }

  const toolbar = (
    <>
      <TextInput
        w={220}
        role="searchbox"
        aria-label="Search skills"
        placeholder="Search skills"
        leftSection={<Search size={14} />}
        value={query}
        maxLength={1000}
        onChange={(event) => search({ query: event.currentTarget.value })}
        rightSection={
          query && (
            <CloseButton
              size="sm"
              aria-label="Clear the search"
              onClick={() => search({ query: '' })}
            />
          )
        }
      />
      <SegmentedControl
        aria-label="Filter"
        style={{ flexShrink: 0 }}
        value={filter}
        onChange={(value) => search({ filter: value })}
        data={FILTERS.map(([value, label]) => ({
          value,
          label: rows.data ? `${label} ${formatNumber(rows.data.counts[value])}` : label,
        }))}
      />
    </>
  );

  const list = (
    <Stack gap={0} h="100%">
      <LayerProblems layers={layers ?? []} />
      <Box flex={1} mih={0}>
        <Loaded query={rows}>
          {(page) =>
            page.total === 0 ? (
              <NoRows
                query={query}
                filter={filter}
                onShowAll={() => search({ query: '', filter: 'all' })}
              />
            ) : (
              <SkillTable
                scrollKey={`${filter} ${query}`}
                page={page}
                columns={columns}
                selected={selected}
                onSelect={select}
                onScroll={setFirstVisible}
              />
            )
          }
        </Loaded>
      </Box>
      {rows.data && <TableFooter />}
    </Stack>
  );

  return (
    <Page title="Library" toolbar={toolbar}>
      <Split
        id="library"
        panes={[
          { id: 'skills', content: list, minSize: 380 },
          selected !== undefined && {
            id: 'details',
            content: <DetailPane name={selected} />,
            size: '40%',
            minSize: 300,
          },
        ]}
      />
    </Page>
  );
}
