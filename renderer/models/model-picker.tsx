import { Select, type SelectProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatModel, type ModelChoice } from '../../shared/models/model-choice.ts';
import { canWrite } from '../../shared/models/runners.ts';
import { navigate } from '../shell/navigation.ts';
import { useRunners } from './use-runners.ts';

type ModelPickerProps = Pick<
  SelectProps,
  'label' | 'description' | 'size' | 'w' | 'flex' | 'miw' | 'maw' | 'disabled' | 'aria-label'
> & {
  value: ModelChoice | null;
  onChange: (model: ModelChoice) => void;
  /** Offers only those that can judge and write. */
  writersOnly?: boolean;
};

const CONNECT = 'connect';

/** Offers the models saved in Settings, and the way there. */
export function ModelPicker({
  value,
  onChange,
  writersOnly,
  ...props
}: ModelPickerProps): ReactElement {
  const { all, labelOf } = useRunners();
  const current = writersOnly && !canWrite(value) ? null : value;
  const choices = writersOnly ? all.filter(canWrite) : all;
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
        ...[...byKey].map(([key, model]) => ({ value: key, label: labelOf(model) })),
        { value: CONNECT, label: 'Connect a model…' },
      ]}
      allowDeselect={false}
      comboboxProps={{ width: 'max-content', position: 'bottom-start' }}
      styles={{ input: { textOverflow: 'ellipsis' } }}
      onChange={choose}
    />
  );
}
