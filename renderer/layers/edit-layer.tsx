import { Checkbox, TagsInput, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import type { Layer, LayerSource, Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import { shortCommit, sourceText } from '../ui/layer-source.ts';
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

  const [keepsPin, setKeepsPin] = useState(true);
  const isMoved = JSON.stringify(source) !== JSON.stringify(layer.source);

  async function checkedSource(signal: AbortSignal): Promise<LayerSource> {
    if (source.kind === 'folder')
      return { ...source, path: await api.app.resolvePath({ path: source.path.trim() }) };
    if (source.kind !== 'git' || !isMoved) return source;
    const { url, subfolder, ref, commit } = source;
    const pinned = (
      await api.teams.git.pin({ url, subfolder, ref: keepsPin ? commit : ref }, { signal })
    ).source;
    // Asking for the commit must not change what updates follow.
    return pinned.ref === commit ? { ...pinned, ref } : pinned;
  }

  async function save(signal: AbortSignal): Promise<void> {
    const place = await checkedSource(signal);
    const layers = stack.layers.map((other) =>
      other.name === layer.name ? { ...edited, source: place } : other,
    );
    await changeStack(stack, { layers }, `Changed the layer ${edited.name}.`);
  }

  return (
    <FormDialog
      title={`Edit ${layer.name}`}
      action="Save"
      ready={sourceText(source).trim() !== ''}
      progress={
        source.kind === 'git' &&
        isMoved && <JobProgress kind="git" waiting="Asking the repository…" />
      }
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
      {source.kind === 'git' && (
        <>
          <TextInput
            label="Address"
            spellCheck={false}
            value={source.url}
            onChange={(event) => edit({ source: { ...source, url: event.currentTarget.value } })}
          />
          <TextInput
            label="Subfolder"
            placeholder="The whole repository"
            spellCheck={false}
            value={source.subfolder}
            onChange={(event) =>
              edit({ source: { ...source, subfolder: event.currentTarget.value } })
            }
          />
          {isMoved && (
            <Checkbox
              label={`Stay at the pinned version, ${shortCommit(source.commit)}`}
              description="Untick it to take the newest, as you must for a repository with another history."
              checked={keepsPin}
              onChange={() => setKeepsPin(!keepsPin)}
            />
          )}
          {isMoved && !keepsPin && (
            <TextInput
              label="Branch, tag or commit"
              placeholder="The default branch"
              spellCheck={false}
              value={source.ref}
              onChange={(event) => edit({ source: { ...source, ref: event.currentTarget.value } })}
            />
          )}
        </>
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
