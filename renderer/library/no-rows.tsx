import { Button } from '@mantine/core';
import { CircleCheck, FolderOpen, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { navigate } from '../shell/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import type { RowFilter } from './use-rows.ts';

const NONE = {
  overridden: 'No skill is overridden',
  problems: 'No skill has a problem',
  off: 'Every skill is switched on',
};

export function NoRows({
  query,
  filter,
  onShowAll,
}: {
  query: string;
  filter: RowFilter;
  onShowAll: () => void;
}): ReactElement {
  const showAll = (
    <Button variant="default" onClick={onShowAll}>
      Show all skills
    </Button>
  );
  if (query.trim() !== '') {
    return (
      <EmptyState icon={SearchX} title="No skill matches" actions={showAll}>
        Names, descriptions and instructions were searched. Try fewer words.
      </EmptyState>
    );
  }
  if (filter !== 'all')
    return <EmptyState icon={CircleCheck} title={NONE[filter]} actions={showAll} />;
  return (
    <EmptyState
      icon={FolderOpen}
      title="This stack has no skills yet"
      actions={<Button onClick={() => navigate({ screen: 'layers' })}>Add a layer</Button>}
    >
      A layer is a folder of skills. Add one that you have, or make a new skill.
    </EmptyState>
  );
}
