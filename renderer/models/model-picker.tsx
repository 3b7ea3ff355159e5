import { Select, type SelectProps } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import {
  formatModel,
  KEYWORD,
  modelLabel,
  type ModelChoice,
} from '../../shared/models/model-choice.ts';
import { orpc } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';

type ModelPickerProps = Pick<
  SelectProps,
  'label' | 'description' | 'size' | 'w' | 'flex' | 'miw' | 'maw' | 'disabled' | 'aria-label'
> & {
  value: ModelChoice | null;
  onChange: (model: ModelChoice) => void;
  /** For a job that keyword matching cannot do. */
  modelsOnly?: boolean;
};

const CONNECT = 'connect';

/** Offers the models saved in Settings, and the way there. */
export function ModelPicker({
  value,
  onChange,
  modelsOnly,
  ...props
}: ModelPickerProps): ReactElement {
  const saved = useQuery(orpc.models.settings.queryOptions()).data?.saved ?? [];
  const current = modelsOnly && value?.provider === 'keyword' ? null : value;
  const choices: ModelChoice[] = [
    ...(modelsOnly ? [] : [KEYWORD]),
    ...saved.map(({ provider, id }) => ({ provider, id })),
  ];
  // A chat may be on a model that has since been removed from the settings.
  const byKey = new Map(
    [...choices, ...(current ? [current] : [])].map((model) => [formatModel(model), model]),
  );

  function choose(key: string | null): void {
    const model = byKey.get(key ?? '');
    if (model) onChange(model);
    else if (key === CONNECT) navigate({ screen: 'settings', section: 'models' });
  }

  return (
    <Select
      aria-label={props.label ? undefined : 'Model'}
      placeholder={byKey.size === 0 ? 'Connect a model first' : 'Choose a model'}
      w={props.flex === undefined ? 240 : undefined}
      {...props}
      value={current && formatModel(current)}
      data={[
        ...[...byKey].map(([key, model]) => ({ value: key, label: modelLabel(model) })),
        { value: CONNECT, label: 'Connect a model…' },
      ]}
      allowDeselect={false}
      comboboxProps={{ width: 'max-content', position: 'bottom-start' }}
      styles={{ input: { textOverflow: 'ellipsis' } }}
      onChange={choose}
    />
  );
}
