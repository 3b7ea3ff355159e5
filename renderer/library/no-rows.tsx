import { Button } from '@mantine/core';
import { CircleCheck, FolderOpen, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { EmptyState } from '../ui/empty-state.tsx';
import { useOpenDialog } from './open-dialog.ts';
import type { RowFilter } from './use-rows.ts';

const NONE = {
  overridden: 'No skill is overridden',
  problems: 'No skill has a problem',
  off: 'Every skill is switched on',
};

export function NoRows({
  query,
  filter,
  tag,
  onShowAll,
}: {
  query: string;
  filter: RowFilter;
  tag: string | undefined;
  onShowAll: () => void;
}): ReactElement {
  const open = useOpenDialog();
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
  if (tag !== undefined)
    return <EmptyState icon={SearchX} title={`No skill here is tagged ${tag}`} actions={showAll} />;
  if (filter !== 'all')
    return <EmptyState icon={CircleCheck} title={NONE[filter]} actions={showAll} />;
  return (
    <EmptyState
      icon={FolderOpen}
      title="This stack has no skills yet"
      actions={
        <>
          <Button variant="default" onClick={() => open({ kind: 'add-layer' })}>
            Add a layer
          </Button>
          <Button variant="default" onClick={() => open({ kind: 'import' })}>
            Import skills
          </Button>
          <Button variant="default" onClick={() => open({ kind: 'new' })}>
            Make a skill
          </Button>
        </>
      }
    >
      A layer is a folder of skills. Add one that you have, drop a .skill file here, or make a new
      skill.
    </EmptyState>
  );
}
