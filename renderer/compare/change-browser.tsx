import { Box, Text, UnstyledButton } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { layersText } from '../../shared/compare/comparison.ts';
import { api } from '../client/api.ts';
import classes from '../ui/panes.module.css';
import { Split } from '../ui/split.tsx';
import { formatNumber, say, sortByName, t } from '../ui/words.ts';
import { ChangeBadge, RowsLeftOut } from './change-badge.tsx';
import { FileDiffs } from './file-diffs.tsx';
import type { ChangeList, ChangeRow } from './types.ts';

function detailOf(row: ChangeRow): string {
  if (row.fault) return say(row.fault);
  const [before, after] = [row.before?.tokens, row.after?.tokens];
  return before === undefined && after === undefined
    ? ''
    : t('compare.row-detail', {
        layers: layersText(row),
        difference: formatNumber((after ?? 0) - (before ?? 0), { signDisplay: 'exceptZero' }),
      });
}

/** The skills that differ, and the files and lines of the chosen one. It fills its parent. */
export function ChangeBrowser({
  list,
  first,
  beforeLabel,
  afterLabel,
}: {
  list: ChangeList;
  /** The skill to open on, if not the first in the list. */
  first?: string;
  beforeLabel: string;
  afterLabel: string;
}): ReactElement {
  const [chosen, setChosen] = useState(first);
  const sorted = sortByName(
    list.rows,
    ({ name }) => name,
    ({ change }) => change,
  );
  const shown = sorted.find(({ name }) => name === chosen) ?? sorted[0];
  const [before, after] = [shown?.before?.path ?? null, shown?.after?.path ?? null];

  const skills = (
    <Box component="nav" aria-label={t('compare.skills')} className={classes.pane} py={4}>
      {sorted.map((row) => (
        <UnstyledButton
          key={row.name}
          className={classes.row}
          aria-current={row === shown}
          onClick={() => setChosen(row.name)}
        >
          <Box flex={1} miw={0}>
            <Text fw={500} truncate>
              {row.name}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {detailOf(row)}
            </Text>
          </Box>
          <ChangeBadge change={row.fault ? 'broken' : row.change} />
        </UnstyledButton>
      ))}
      <RowsLeftOut list={list} />
    </Box>
  );
  const files = (
    <FileDiffs
      key={shown?.name}
      files={shown?.files ?? []}
      versions={[before, after]}
      read={(file) => api.teams.compare.file({ before, after, file })}
      beforeLabel={beforeLabel}
      afterLabel={afterLabel}
    />
  );
  return (
    <Split
      id="change-browser"
      panes={[
        { id: 'skills', size: 260, minSize: 200, content: skills },
        { id: 'their files', minSize: 420, content: files },
      ]}
    />
  );
}
