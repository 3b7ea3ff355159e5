import { TagsInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, orpc } from '../client/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { sortByName, t } from '../ui/words.ts';
import { subjectOf, type CopiesDialogProps } from './chosen-copies.ts';

export function TagDialog({ copies, onClose }: CopiesDialogProps): ReactElement {
  const names = copies.map(({ name }) => name);
  const known = useQuery(orpc.authoring.tags.queryOptions()).data ?? [];
  const shared = useQuery(
    orpc.authoring.sharedTags.queryOptions({ input: { names }, gcTime: 0 }),
  ).data;
  const [edited, setEdited] = useState<string[]>();
  const [unfinished, setUnfinished] = useState('');
  const tags = edited ?? shared ?? [];

  async function save(): Promise<void> {
    const remove = (shared ?? []).filter((tag) => !tags.includes(tag));
    const done = await api.authoring.changeTags({ names, add: [...tags, unfinished], remove });
    offerUndo(t('curation.tags-saved', { skills: subjectOf(copies) }), done);
  }

  return (
    <FormDialog
      title={t('curation.tags-title', { skills: subjectOf(copies) })}
      action={t('common.save')}
      ready={shared !== undefined}
      onSubmit={save}
      onClose={onClose}
    >
      <TagsInput
        data-autofocus
        label={copies.length > 1 ? t('curation.shared-tags') : t('curation.tags')}
        description={t('curation.tags-about')}
        placeholder={t('curation.tags-placeholder')}
        maxLength={60}
        openOnFocus={false}
        data={sortByName(
          known.map(({ tag }) => tag),
          String,
        )}
        value={tags}
        onChange={setEdited}
        searchValue={unfinished}
        onSearchChange={setUnfinished}
      />
    </FormDialog>
  );
}
