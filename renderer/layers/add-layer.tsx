import {
  Checkbox,
  Group,
  Radio,
  SegmentedControl,
  Select,
  Text,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { userError } from '../../shared/errors.ts';
import { freeName, newLayer, type LayerSource } from '../../shared/stack/stack.ts';
import { api, orpc } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import { newDatabaseSource } from '../ui/layer-source.ts';
import { PathInput } from '../ui/path-input.tsx';
import { changeStack } from './change-stack.ts';

type Kind = LayerSource['kind'];
type NamedSource = { source: LayerSource; name: string };

const KINDS: { value: Kind; label: string }[] = [
  { value: 'folder', label: 'A folder' },
  { value: 'git', label: 'A git repository' },
  { value: 'database', label: 'Kept in the app' },
];

/** Most of these folders are called "skills", so the one around it says more. */
function folderName(path: string): string {
  const names = path.split(/[\\/]/).filter(Boolean);
  return (names.findLast((name) => name.toLowerCase() !== 'skills') ?? 'Skills').replace(
    /^\.(?=.)/,
    '',
  );
}

/** Adds a layer to the active stack. Mount it to open it. */
export function AddLayer({ onClose }: { onClose: () => void }): ReactElement {
  const [kind, setKind] = useState<Kind>('folder');
  const [form, setForm] = useSetState({
    name: '',
    folder: '',
    url: '',
    ref: '',
    subfolder: '',
    kept: '',
    place: '',
  });
  const [readOnly, setReadOnly] = useState(false);
  const [missing, setMissing] = useState<{ folder: string; choice?: string }>();
  const kept =
    useQuery(orpc.teams.keptLayers.queryOptions({ enabled: kind === 'database' })).data ?? [];
  // Shared skills are usually what one's own are meant to override.
  const place = form.place || (kind === 'git' ? 'bottom' : 'top');
  const field = (
    key: keyof typeof form,
  ): Pick<TextInputProps, 'value' | 'onChange' | 'spellCheck'> => ({
    value: form[key],
    onChange: (event) => setForm({ [key]: event.currentTarget.value }),
    spellCheck: false,
  });

  async function folderSource(): Promise<NamedSource> {
    const path = await api.app.resolvePath({ path: form.folder.trim() });
    const choice = missing?.folder === form.folder ? missing.choice : undefined;
    if (choice === 'create') await api.stacks.createFolder({ path });
    if (choice === undefined) {
      await api.app.browse({ path, kind: 'folder' }).catch((error: unknown) => {
        if (failureOf(error).code === 'ENOENT') setMissing({ folder: form.folder });
        throw error;
      });
    }
    return { source: { kind: 'folder', path }, name: folderName(path) };
  }

  function databaseSource(): NamedSource {
    const name = kept.find(({ id }) => id === form.kept)?.name ?? (form.name.trim() || 'Personal');
    return {
      source: form.kept ? { kind: 'database', id: form.kept } : newDatabaseSource(name),
      name,
    };
  }

  async function add(signal: AbortSignal): Promise<void> {
    const { url, ref, subfolder } = form;
    const sources = {
      folder: folderSource,
      database: databaseSource,
      git: () => api.teams.git.pin({ url, ref, subfolder }, { signal }),
    };
    const { source, name } = await sources[kind]();
    const { active } = await api.stacks.list();
    const twin = active.layers.find(
      (layer) => JSON.stringify(layer.source) === JSON.stringify(source),
    );
    if (twin) throw userError('layer-exists', { name: twin.name });
    const layer = newLayer(
      freeName(form.name.trim() || name, active.layers),
      source,
      kind === 'folder' ? { readOnly } : {},
    );
    const layers = place === 'top' ? [...active.layers, layer] : [layer, ...active.layers];
    await changeStack(active, { layers }, `Added the layer ${layer.name}.`);
  }

  return (
    <FormDialog
      title="Add a layer"
      action="Add layer"
      size={520}
      ready={kind === 'database' || form[kind === 'git' ? 'url' : 'folder'].trim() !== ''}
      progress={kind === 'git' && <JobProgress kind="git" waiting="Asking the repository…" />}
      onSubmit={add}
      onClose={onClose}
    >
      <SegmentedControl
        fullWidth
        aria-label="Where its skills are"
        data={KINDS}
        value={kind}
        onChange={setKind}
      />
      {kind === 'folder' && (
        <PathInput
          data-autofocus
          label="Folder"
          description="Its skills are read where they are. Nothing is moved."
          placeholder="~/.claude/skills"
          value={form.folder}
          onChange={(folder) => setForm({ folder })}
        />
      )}
      {kind === 'folder' && missing?.folder === form.folder && (
        <Radio.Group
          size="xs"
          label="That folder is not there"
          value={missing.choice ?? null}
          onChange={(choice) => setMissing({ ...missing, choice })}
        >
          <Group mt={6}>
            <Radio value="create" label="Create the folder" />
            <Radio value="wait" label="Add it as it is: its drive is not connected" />
          </Group>
        </Radio.Group>
      )}
      {kind === 'folder' && (
        <Checkbox
          label="Read-only: never let Skillstack change this folder"
          checked={readOnly}
          onChange={() => setReadOnly(!readOnly)}
        />
      )}
      {kind === 'git' && (
        <>
          <TextInput
            label="Address"
            description="Fetched with your own git and its logins. The layer is read-only, and stays at this version until you update it."
            placeholder="https://github.com/team/skills"
            {...field('url')}
          />
          <Group grow gap="sm">
            <TextInput
              label="Branch, tag or commit"
              placeholder="The default branch"
              {...field('ref')}
            />
            <TextInput
              label="Subfolder"
              placeholder="The whole repository"
              {...field('subfolder')}
            />
          </Group>
        </>
      )}
      {kind === 'database' && (
        <Text c="dimmed">
          Its skills are stored inside Skillstack, with no folder to look after. Other programs and
          your teammates cannot see them.
        </Text>
      )}
      {kind === 'database' && kept.length > 0 && (
        <Select
          label="Skills"
          allowDeselect={false}
          data={[
            { value: '', label: 'Start empty' },
            ...kept.map(({ id, name, skills }) => ({
              value: id,
              label: `Those kept as ${name} (${count(skills, 'skill')})`,
            })),
          ]}
          value={form.kept}
          onChange={(id) => setForm({ kept: id ?? '' })}
        />
      )}
      <TextInput
        label="Name"
        placeholder={
          kind === 'folder' && form.folder.trim() ? folderName(form.folder.trim()) : 'Optional'
        }
        {...field('name')}
      />
      <Radio.Group
        size="xs"
        label="When two layers have a skill of the same name"
        value={place}
        onChange={(chosen) => setForm({ place: chosen })}
      >
        <Group mt={6}>
          <Radio value="top" label="This layer wins (on top)" />
          <Radio value="bottom" label="The others win (at the bottom)" />
        </Group>
      </Radio.Group>
    </FormDialog>
  );
}
