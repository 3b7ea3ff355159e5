import { Radio, Select, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { secretPath, useSecretFiles } from '../ui/secrets-choice.tsx';
import { listNames, pathsOf, subjectOf, type CopiesDialogProps } from './chosen-copies.ts';
import { LayerSelect, useLayerChoice } from './layer-choice.tsx';
import { moveEffects } from './move-effects.ts';
import { ReplacedSkill } from './replaced-skill.tsx';

const NAMED_FILES = 5;

export function MoveDialog({
  copies,
  onClose,
  onDone,
}: CopiesDialogProps & { onDone: () => void }): ReactElement {
  const homes = new Set(copies.map(({ layer }) => layer));
  const choice = useLayerChoice({ except: homes.size === 1 ? copies[0]?.layer : undefined });
  const [onClash, setOnClash] = useState<'keep-both' | 'replace'>('keep-both');
  const [viewed, setViewed] = useState<string | null>(null);
  const { stack, layer } = choice;
  const fixed = copies.filter(({ readOnly }) => readOnly);
  const moving = copies.filter((copy) => !copy.readOnly && copy.layer !== layer?.name);
  const clashing = moving.filter(
    ({ alsoIn, sameFolderIn }) => layer && [...alsoIn, ...sameFolderIn].includes(layer.name),
  );
  const replaced = clashing.find(({ name }) => name === viewed) ?? clashing[0];
  // One that gets a number after its name meets no other copy.
  const { losing, winning } = moveEffects(
    onClash === 'replace' ? moving : [...new Set(moving).difference(new Set(clashing))],
    stack?.layers.map(({ name }) => name) ?? [],
    layer?.name ?? '',
  );
  const secrets = (useSecretFiles(pathsOf(moving)) ?? []).map(secretPath);

  async function move(signal: AbortSignal): Promise<void> {
    if (!layer) return;
    const done = await api.authoring.move(
      { paths: pathsOf(moving), layer, onClash: clashing.length > 0 ? onClash : 'refuse' },
      { signal },
    );
    offerUndo(`Moved ${subjectOf(done.result)} to ${layer.name}.`, done);
    onDone();
  }

  return (
    <FormDialog
      title={`Move ${subjectOf(copies)}`}
      action="Move"
      ready={layer !== undefined && moving.length > 0}
      onSubmit={move}
      progress={<JobProgress kind="change" />}
      onClose={onClose}
    >
      <LayerSelect label="To the layer" choice={choice} />
      {layer &&
        losing.map(([rival, skills]) => (
          <Text key={rival} size="xs" c="yellow">
            In {layer.name}, {listNames(skills)} will be overridden by {rival}, so an agent will not
            get what you move.
          </Text>
        ))}
      {winning.map(([rival, skills]) => (
        <Text key={rival} size="xs">
          After the move, {listNames(skills)} will override {rival}.
        </Text>
      ))}
      {fixed.length > 0 && <Text size="xs">Read-only, so left in place: {subjectOf(fixed)}.</Text>}
      {secrets.length > 0 && (
        <Text size="xs" c="yellow" style={{ overflowWrap: 'anywhere' }}>
          Files of secrets move too, so whoever can read that layer can read them:{' '}
          {secrets.slice(0, NAMED_FILES).join(', ')}
          {secrets.length > NAMED_FILES && ` and ${secrets.length - NAMED_FILES} more`}.
        </Text>
      )}
      {clashing.length > 0 && (
        <Radio.Group
          size="xs"
          label={`${layer?.name} already has its own copy of ${subjectOf(clashing)}`}
          value={onClash}
          onChange={setOnClash}
        >
          <Stack gap={6} mt={6}>
            <Radio
              value="keep-both"
              label="Keep both: the moved one gets a number after its name"
            />
            <Radio value="replace" label="Replace: the one that is there goes to the trash" />
          </Stack>
        </Radio.Group>
      )}
      {onClash === 'replace' && clashing.length > 1 && (
        <Select
          label="See what is replaced"
          limit={200}
          searchable
          allowDeselect={false}
          data={clashing.map(({ name }) => name)}
          value={replaced?.name}
          onChange={setViewed}
        />
      )}
      {onClash === 'replace' && layer && replaced && (
        <ReplacedSkill name={replaced.name} layer={layer.name} />
      )}
    </FormDialog>
  );
}
