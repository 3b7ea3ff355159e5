import { ActionIcon, Menu, SegmentedControl } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Check, ListFilter } from 'lucide-react';
import type { ReactElement } from 'react';
import { UNUSED_DAYS } from '../../shared/usage/usage.ts';
import { useAttentionCount } from '../attention/index.ts';
import { orpc } from '../client/api.ts';
import { sortByName, t } from '../ui/words.ts';
import { useUsageStatus } from '../usage/index.ts';
import { SearchBox } from './search-box.tsx';
import type { RowFilter, RowPage, RowSort } from './use-rows.ts';

export interface Search {
  query: string;
  filter: RowFilter;
  tag?: string | undefined;
  unused?: boolean | undefined;
  sort?: RowSort | undefined;
}

interface LibraryToolbarProps {
  search: Search;
  counts: RowPage['counts'] | undefined;
  prepare: (query: string) => Promise<void>;
  onChange: (change: Partial<Search>) => void;
}

const FILTERS = ['all', 'overridden', 'problems', 'off'] as const;

function MoreFilters({
  search,
  onChange,
}: Pick<LibraryToolbarProps, 'search' | 'onChange'>): ReactElement | null {
  const tags = useQuery(orpc.authoring.tags.queryOptions()).data ?? [];
  const hasUsage = useUsageStatus()?.consent === true;
  if (tags.length === 0 && !hasUsage) return null;
  const isOn = search.tag !== undefined || search.unused;
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <ActionIcon
          size={30}
          variant={isOn ? 'light' : 'subtle'}
          color={isOn ? 'indigo' : 'gray'}
          aria-label={t('library.more-filters')}
        >
          <ListFilter size={15} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown mah="60vh" style={{ overflow: 'auto' }}>
        {hasUsage && (
          <Menu.Item
            leftSection={<Check size={14} opacity={search.unused ? 1 : 0} />}
            onClick={() => onChange({ unused: !search.unused })}
          >
            {t('library.unused-filter', { days: UNUSED_DAYS })}
          </Menu.Item>
        )}
        {tags.length > 0 && <Menu.Label>{t('library.tags')}</Menu.Label>}
        {sortByName(tags, ({ tag }) => tag).map(({ tag }) => (
          <Menu.Item
            key={tag}
            leftSection={<Check size={14} opacity={tag === search.tag ? 1 : 0} />}
            onClick={() => onChange({ tag: tag === search.tag ? undefined : tag })}
          >
            {tag}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function LibraryToolbar({
  search,
  counts,
  prepare,
  onChange,
}: LibraryToolbarProps): ReactElement {
  const { query, filter } = search;
  const attention = useAttentionCount();
  const attentionLabel = attention
    ? t('attention.filter', { count: attention.total })
    : t('attention.title');
  return (
    <>
      <SearchBox query={query} prepare={prepare} onSearch={(typed) => onChange({ query: typed })} />
      <SegmentedControl
        aria-label={t('library.filter')}
        style={{ flexShrink: 0 }}
        value={filter}
        onChange={(value) => onChange({ filter: value })}
        data={FILTERS.map((value) => ({
          value,
          label:
            value === 'problems'
              ? attentionLabel
              : t(`library.filter.${value}`, { count: counts?.[value] ?? 0 }),
        }))}
      />
      <MoreFilters search={search} onChange={onChange} />
    </>
  );
}
