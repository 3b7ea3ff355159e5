import { Select, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { freeName, newLayer, type Stack } from '../../shared/stack/stack.ts';
import { api, type Outputs } from '../client/api.ts';
import { NamesakeNote } from '../curation/index.ts';
import { navigate } from '../shell/navigation.ts';
import { copyLabels } from '../ui/copy-labels.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { newDatabaseSource } from '../ui/layer-source.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { SecretsChoice, useSecretFiles, type SecretFile } from '../ui/secrets-choice.tsx';

type Copy = Outputs['teams']['compare']['copiesOf'][number];

interface OverrideDialogProps {
  stack: Stack;
  /** Every copy of the name, lowest first. */
  copies: Copy[];
  /** The one to start from, unless the user picks another. */
  shown: Copy;
  onClose: () => void;
}

export function OverrideDialog({
  stack,
  copies,
  shown,
  onClose,
}: OverrideDialogProps): ReactElement {
  const [copy, setCopy] = useState(shown);
  const sources = copies.filter(({ loads }) => loads).toReversed();
  const labelOf = copyLabels(sources);
  const taken = copies.map((other) => other.layer);
  const above = stack.layers.slice(stack.layers.findIndex(({ name }) => name === copy.layer) + 1);
  const usable = above
    .filter(({ name, enabled, readOnly }) => enabled && !readOnly && !taken.includes(name))
    .toReversed();
  const [fresh] = useState(() => freeName('Personal', stack.layers));
  const choices = new Map([
    [fresh, `A new layer, ${fresh}, kept in the app`],
    ...usable.map(({ name }) => [name, name] as const),
  ]);
  const [picked, setLayer] = useState<string>();
  const layer = picked !== undefined && choices.has(picked) ? picked : (usable[0]?.name ?? fresh);

  const [chosen, setChosen] = useState<SecretFile[]>([]);
  const found = useSecretFiles([copy.path]);

  async function create(): Promise<void> {
    if (!stack.layers.some(({ name }) => name === layer)) {
      const layers = [...stack.layers, newLayer(layer, newDatabaseSource(layer))];
      await api.stacks.update({ id: stack.id, patch: { layers } });
    }
    const secrets = chosen.map(({ file }) => file);
    const done = await api.teams.overrides.create({ path: copy.path, layer, secrets });
    offerUndo(`${layer} now overrides ${copy.name}.`, done);
    navigate({ screen: 'editor', path: done.result.path });
  }

  return (
    <FormDialog
      title={`Override ${copy.name}`}
      action="Override and edit"
      ready={found !== undefined}
      onSubmit={create}
      onClose={onClose}
    >
      <Text>
        The skill is copied into a higher layer, where you can change it. When the copy in{' '}
        {copy.layer} changes, you are told, and can merge the changes in.
      </Text>
      {sources.length > 1 && (
        <Select
          label="Start from the copy in"
          description="Any layer above it can hold the override."
          allowDeselect={false}
          data={sources.map((source) => ({ value: source.path, label: labelOf(source) }))}
          value={copy.path}
          onChange={(path) => {
            setCopy(sources.find((source) => source.path === path) ?? copy);
            setChosen([]);
          }}
        />
      )}
      <Select
        data-autofocus
        label="Layer"
        allowDeselect={false}
        data={[...choices].map(([value, label]) => ({ value, label }))}
        value={layer}
        onChange={(name) => name && setLayer(name)}
      />
      <NamesakeNote
        name={copy.name}
        choice={{ stack, layer: usable.find(({ name }) => name === layer) }}
      />
      <SecretsChoice found={found} chosen={chosen} onChange={setChosen} />
    </FormDialog>
  );
}
