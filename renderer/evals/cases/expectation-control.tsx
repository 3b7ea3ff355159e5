import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';

const CHOICES = [
  { value: 'yes', label: 'Should load' },
  { value: 'no', label: 'Should not' },
];

interface ExpectationControlProps {
  label: string;
  value: boolean;
  onChange: (shouldTrigger: boolean) => void;
  disabled?: boolean;
}

export function ExpectationControl({
  label,
  value,
  onChange,
  disabled,
}: ExpectationControlProps): ReactElement {
  return (
    <SegmentedControl
      aria-label={label}
      data={CHOICES}
      disabled={disabled}
      value={value ? 'yes' : 'no'}
      onChange={(choice) => onChange(choice === 'yes')}
      style={{ flexShrink: 0 }}
    />
  );
}
