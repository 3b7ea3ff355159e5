import { MultiSelect, Radio, Select, Stack } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { useStacks } from '../client/use-stacks.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { sortByName, t } from '../ui/words.ts';
import { changeDestination } from './change-destination.ts';
import { FOLLOWS_SKILLS, titleOf, type Status } from './destination-status.ts';

const OPTIONS_SHOWN = 100;

export function PartDialog({
  status,
  onClose,
}: {
  status: Status;
  onClose: () => void;
}): ReactElement {
  const { destination } = status;
  const client = useQueryClient();
  const stacks = useStacks()?.stacks ?? [];
  const [stack, setStack] = useState(destination.stack);
  const [isWhole, setIsWhole] = useState(destination.part === null);
  const [part, setPart] = useState(destination.part ?? { tags: [], names: [] });
  const exists = stacks.some(({ id }) => id === stack);
  const { skills = [], tags = [] } =
    useQuery(
      orpc.tools.choices.queryOptions({ input: { stack }, enabled: exists, meta: FOLLOWS_SKILLS }),
    ).data ?? {};

  async function save(): Promise<void> {
    const done = await changeDestination(client, {
      id: destination.id,
      stack,
      part: isWhole ? null : part,
    });
    offerUndo(t('tools.part.done', { tool: titleOf(status) }), done);
  }

  return (
    <FormDialog
      title={t('tools.part.title', { tool: titleOf(status) })}
      action={t('common.save')}
      size={520}
      ready={exists && (isWhole || part.tags.length + part.names.length > 0)}
      onSubmit={save}
      onClose={onClose}
    >
      {(stacks.length > 1 || !exists) && (
        <Select
          label={t('tools.stack')}
          description={t('tools.part.stack-help')}
          allowDeselect={false}
          value={exists ? stack : null}
          onChange={(id) => setStack(id ?? stack)}
          data={stacks.map(({ id, name }) => ({ value: id, label: name }))}
        />
      )}
      <Radio.Group
        aria-label={t('tools.part.skills')}
        value={isWhole ? 'all' : 'some'}
        onChange={(value) => setIsWhole(value === 'all')}
      >
        <Stack gap="xs">
          <Radio value="all" label={t('tools.part.all')} />
          <Radio value="some" label={t('tools.part.some')} />
        </Stack>
      </Radio.Group>
      {!isWhole && (
        <>
          <MultiSelect
            label={t('tools.part.tags')}
            description={t('tools.part.tags-help')}
            searchable
            nothingFoundMessage={t('tools.part.no-tag')}
            data={sortByName(new Set([...tags, ...part.tags]), String)}
            value={part.tags}
            onChange={(chosen) => setPart({ ...part, tags: chosen })}
          />
          <MultiSelect
            label={t('tools.part.names')}
            searchable
            limit={OPTIONS_SHOWN}
            nothingFoundMessage={t('tools.part.no-skill')}
            data={sortByName(new Set([...skills, ...part.names]), String)}
            value={part.names}
            onChange={(names) => setPart({ ...part, names })}
          />
        </>
      )}
    </FormDialog>
  );
}
