import { Checkbox, TagsInput, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import type { ReactElement } from 'react';
import type { Layer, Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { PathInput } from '../ui/path-input.tsx';
import { changeStack } from './change-stack.ts';

export function EditLayer({
  stack,
  layer,
  onClose,
}: {
  stack: Stack;
  layer: Layer;
  onClose: () => void;
}): ReactElement {
  const [edited, edit] = useSetState(layer);
  const { source } = edited;

  async function save(): Promise<void> {
    const place =
      source.kind === 'folder'
        ? { ...source, path: await api.app.resolvePath({ path: source.path.trim() }) }
        : source;
    const layers = stack.layers.map((other) =>
      other.name === layer.name ? { ...edited, source: place } : other,
    );
    await changeStack(stack, { layers }, `Changed the layer ${edited.name}.`);
  }

  return (
    <FormDialog
      title={`Edit ${layer.name}`}
      action="Save"
      ready={source.kind !== 'folder' || source.path.trim() !== ''}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Name"
        value={edited.name}
        onChange={(event) => edit({ name: event.currentTarget.value })}
      />
      {source.kind === 'folder' && (
        <PathInput
          label="Folder"
          value={source.path}
          onChange={(path) => edit({ source: { kind: 'folder', path } })}
        />
      )}
      <TagsInput
        label="Folders to skip"
        description="Press Enter after each. A star stands for anything, as in archive-*."
        splitChars={[]}
        value={edited.exclude}
        onChange={(exclude) => edit({ exclude })}
      />
      <Checkbox
        label="Also find skills inside other skills"
        checked={edited.nested}
        onChange={() => edit({ nested: !edited.nested })}
      />
      <Checkbox
        label="Read-only"
        description={
          source.kind === 'git'
            ? 'A git layer always is.'
            : 'Skillstack changes nothing in it, and offers an override instead.'
        }
        disabled={source.kind === 'git'}
        checked={edited.readOnly}
        onChange={() => edit({ readOnly: !edited.readOnly })}
      />
    </FormDialog>
  );
}
