import { NumberInput } from '@mantine/core';
import type { ReactElement } from 'react';

export function CapInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number | null;
  onChange: (cap: number | null) => void;
}): ReactElement {
  return (
    <NumberInput
      label={label}
      placeholder="No cap"
      thousandSeparator=","
      hideControls
      allowNegative={false}
      allowDecimal={false}
      value={value ?? ''}
      onChange={(typed) => onChange(Number(typed) || null)}
    />
  );
}
