import { TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { toSkillName } from '../../shared/skill/skill-name.ts';

/** People type a name as they would say it. `toSkillName` of it is what is saved, and is shown. */
export function NameInput({
  value,
  onChange,
}: {
  value: string;
  onChange: (typed: string) => void;
}): ReactElement {
  const name = toSkillName(value);
  const isUnusable = value.trim() !== '' && name === '';
  return (
    <TextInput
      data-autofocus
      label="Name"
      placeholder="Meeting notes"
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      description={
        name === '' || name === value ? 'A few words that say what it is for.' : `Saved as ${name}`
      }
      error={isUnusable && 'A name needs a letter or a digit.'}
    />
  );
}
