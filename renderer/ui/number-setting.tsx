import { NumberInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { isEnter } from './keys.ts';

interface NumberSettingProps {
  label: string;
  description: string;
  range: [min: number, max: number];
  value: number;
  onSave: (value: number) => void;
}

/** A whole number that is saved on Enter, or when the field is left. */
export function NumberSetting({
  label,
  description,
  range: [min, max],
  value,
  onSave,
}: NumberSettingProps): ReactElement {
  function save(typed: string): void {
    const number = Math.min(max, Math.max(min, Number(typed)));
    if (typed !== '' && number !== value) onSave(number);
  }
  return (
    <NumberInput
      key={value}
      label={label}
      description={description}
      min={min}
      max={max}
      allowDecimal={false}
      hideControls
      defaultValue={value}
      styles={{ wrapper: { width: 120 } }}
      onBlur={(event) => save(event.currentTarget.value)}
      onKeyDown={(event) => isEnter(event) && save(event.currentTarget.value)}
    />
  );
}
