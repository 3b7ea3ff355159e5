import { Checkbox, Group, Radio, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { userError } from '../../shared/errors.ts';
import { distinctName, newLayer, type Layer, type LayerSource } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { t } from '../ui/words.ts';

export interface NamedSource {
  source: LayerSource;
  name: string;
}

export interface LayerOptions {
  /** For a single layer, in place of the name that it would get. */
  name: string;
  place: 'top' | 'bottom';
  readOnly: boolean;
}

/** Adds the sources to the active stack as one change, and says how many skills they hold. */
export async function addLayers(
  sources: readonly NamedSource[],
  { name: given, place, readOnly }: LayerOptions,
): Promise<void> {
  const { active } = await api.stacks.list();
  const added: Layer[] = [];
  for (const { source, name } of sources) {
    const twin = active.layers.find(
      (layer) => JSON.stringify(layer.source) === JSON.stringify(source),
    );
    if (twin) throw userError('layer-exists', { name: twin.name });
    const wanted = (sources.length === 1 && given.trim()) || name;
    added.push(
      newLayer(
        distinctName(wanted, [...active.layers, ...added]),
        source,
        source.kind === 'folder' ? { readOnly } : {},
      ),
    );
  }
  const layers = place === 'top' ? [...active.layers, ...added] : [...added, ...active.layers];
  const done = await api.stacks.update({ id: active.id, patch: { layers } });
  const names = added.map(({ name }) => name);
  const skills = (await api.library.layers())
    .filter(({ name }) => names.includes(name))
    .reduce((sum, layer) => sum + layer.skills, 0);
  offerUndo(t('add-skills.added', { count: names.length, name: names[0] ?? '', skills }), done);
}

interface OptionsProps {
  options: LayerOptions;
  onChange: (patch: Partial<LayerOptions>) => void;
}

export function ReadOnlyChoice({ options, onChange }: OptionsProps): ReactElement {
  return (
    <Checkbox
      label={t('add-skills.read-only')}
      checked={options.readOnly}
      onChange={() => onChange({ readOnly: !options.readOnly })}
    />
  );
}

export function NameAndPlace({
  options,
  onChange,
  isSingle = true,
}: OptionsProps & { isSingle?: boolean }): ReactElement {
  return (
    <Group grow gap="sm" align="flex-start">
      {isSingle && (
        <TextInput
          label={t('add-skills.layer-name')}
          placeholder={t('add-skills.optional')}
          spellCheck={false}
          value={options.name}
          onChange={(event) => onChange({ name: event.currentTarget.value })}
        />
      )}
      <Radio.Group
        size="xs"
        label={t('add-skills.place')}
        value={options.place}
        onChange={(place) => onChange({ place })}
      >
        <Group mt={6}>
          <Radio value="top" label={t('add-skills.place.top')} />
          <Radio value="bottom" label={t('add-skills.place.bottom')} />
        </Group>
      </Radio.Group>
    </Group>
  );
}
