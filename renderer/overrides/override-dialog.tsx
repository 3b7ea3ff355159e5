import { Select, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { freeName, newLayer, type Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { newDatabaseSource } from '../ui/layer-source.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { SecretsChoice, useSecretFiles, type SecretFile } from '../ui/secrets-choice.tsx';

interface OverrideDialogProps {
  stack: Stack;
  /** The copy to start from. */
  copy: { name: string; path: string; layer: string };
  /** The layers that have a copy already. */
  taken: string[];
  onClose: () => void;
}

export function OverrideDialog({ stack, copy, taken, onClose }: OverrideDialogProps): ReactElement {
  const above = stack.layers.slice(stack.layers.findIndex(({ name }) => name === copy.layer) + 1);
  const usable = above
    .filter(({ name, enabled, readOnly }) => enabled && !readOnly && !taken.includes(name))
    .toReversed();
  const [fresh] = useState(() => freeName('Personal', stack.layers));
  const choices = new Map([
    [fresh, `A new layer, ${fresh}, kept in the app`],
    ...usable.map(({ name }) => [name, name] as const),
  ]);
  const [layer, setLayer] = useState(usable[0]?.name ?? fresh);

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
      <Select
        data-autofocus
        label="Layer"
        allowDeselect={false}
        data={[...choices].map(([value, label]) => ({ value, label }))}
        value={layer}
        onChange={(name) => name && setLayer(name)}
      />
      <SecretsChoice found={found} chosen={chosen} onChange={setChosen} />
    </FormDialog>
  );
}
