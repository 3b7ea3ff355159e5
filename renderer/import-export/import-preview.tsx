import { Box, Checkbox, Group, Pagination, SegmentedControl, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { SkillstackError } from '../../shared/errors.ts';
import { message, sentences } from '../../shared/messages/message.ts';
import { api, type Inputs } from '../client/api.ts';
import { LayerSelect, subjectOf, useLayerChoice } from '../curation/index.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import classes from '../ui/lists.module.css';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { ImportDetails } from './import-details.tsx';
import { ImportRow, type PreviewedSkill } from './import-row.tsx';
import { NameEncoding, useNameEncoding } from './name-encoding.tsx';

type OnClash = Inputs['transfer']['apply']['choices'][number]['onClash'];

const PAGE = 50;
const CLASH_LABELS: { value: OnClash; label: string }[] = [
  { value: 'skip', label: 'Skip' },
  { value: 'keep-both', label: 'Keep both' },
  { value: 'replace', label: 'Replace' },
];

export function ImportPreview({
  id,
  onClose,
  onDone,
}: {
  id: string;
  onClose: () => void;
  onDone: (firstName: string) => void;
}): ReactElement {
  const choice = useLayerChoice();
  const { layer } = choice;
  const preview = useQuery({
    queryKey: ['import-preview', id, layer],
    queryFn: () => (layer ? api.transfer.preview({ id, layer }) : []),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const skills = preview.data ?? [];
  const [onClash, setOnClash] = useState<OnClash>('skip');
  const [unticked, setUnticked] = useState<ReadonlySet<number>>();
  const [[page, shown], setView] = useState([1, 0]);

  const naming = useNameEncoding(id, () => {
    setUnticked(undefined);
    setView([1, 0]);
  });

  const leftOut =
    unticked ?? new Set(skills.filter(({ repeated }) => repeated).map(({ index }) => index));
  const ticked = skills.filter(({ index }) => !leftOut.has(index));
  const clashing = ticked.filter(({ clashes }) => clashes);
  const coming = ticked.filter(({ clashes }) => !clashes || onClash !== 'skip');
  const toggle = ({ index }: PreviewedSkill): void =>
    setUnticked(new Set(leftOut).symmetricDifference(new Set([index])));

  async function apply(signal: AbortSignal): Promise<void> {
    if (!layer) return;
    // Of two with one name, both are kept when both are ticked.
    const seen = new Set<string>();
    const choices = coming.map(({ index, name, clashes }) => {
      const isSecond = seen.has(name);
      seen.add(name);
      return { index, onClash: isSecond ? 'keep-both' : clashes ? onClash : 'skip' } as const;
    });
    const done = await api.transfer.apply({ id, layer, choices }, { signal });
    const { imported, problems } = done.result;
    offerUndo(`Imported ${subjectOf(imported)} into ${layer.name}.`, done);
    const [missed, ...others] = problems.filter(({ code }) => code === 'not-imported');
    const more =
      others.length > 0 ? message('not-imported.others', { count: others.length }) : null;
    if (missed) notifyError(new SkillstackError(missed.code, sentences(missed.message, more)));
    if (imported[0]) onDone(imported[0].name);
  }

  return (
    <FormDialog
      title="Review the import"
      action={coming.length > 0 ? `Import ${count(coming.length, 'skill')}` : 'Import'}
      size="min(940px, 92vw)"
      progress={<JobProgress kind="import" subject={id} />}
      ready={coming.length > 0 && !preview.isPlaceholderData && naming.isSettled}
      onSubmit={apply}
      onClose={onClose}
    >
      <Group align="flex-end" justify="space-between">
        <LayerSelect label="Into the layer" choice={choice} />
        {clashing.length > 0 && (
          <Group gap="xs">
            <Text id="import-clash" size="xs" fw={550}>
              {layer?.name} already has{' '}
              {clashing.length === 1 ? subjectOf(clashing) : `${clashing.length} of these`}
            </Text>
            <SegmentedControl
              aria-labelledby="import-clash"
              data={CLASH_LABELS}
              value={onClash}
              onChange={setOnClash}
            />
          </Group>
        )}
      </Group>
      <NameEncoding naming={naming} />
      <ErrorAlert error={preview.error} />
      <div className={classes.preview} style={naming.names.length > 0 ? { height: '42vh' } : {}}>
        <Stack gap={0} mih={0}>
          <Box className={classes.item}>
            <Checkbox
              label={`${count(skills.length, 'skill')} found`}
              checked={leftOut.size === 0}
              indeterminate={leftOut.size > 0 && ticked.length > 0}
              onChange={() => setUnticked(new Set(leftOut.size === 0 ? skills.keys() : []))}
            />
          </Box>
          <ul className={classes.rows} aria-label="Skills to import">
            {skills.slice((page - 1) * PAGE, page * PAGE).map((skill) => (
              <ImportRow
                key={skill.index}
                skill={skill}
                onClash={onClash}
                ticked={!leftOut.has(skill.index)}
                shown={skill.index === shown}
                onToggle={() => toggle(skill)}
                onShow={() => setView([page, skill.index])}
              />
            ))}
          </ul>
          <Pagination
            hideWithOnePage
            withControls={false}
            size="xs"
            m={6}
            total={Math.ceil(skills.length / PAGE)}
            value={page}
            onChange={(next) => setView([next, shown])}
          />
        </Stack>
        {skills[shown] && (
          <ImportDetails
            id={id}
            skill={skills[shown]}
            replacesIn={
              onClash === 'replace' && clashing.includes(skills[shown]) ? layer?.name : undefined
            }
          />
        )}
      </div>
    </FormDialog>
  );
}
