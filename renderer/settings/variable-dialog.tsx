import { Button, Group, PasswordInput, Radio, Stack, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Variable } from '../../shared/scripts/script-settings.ts';
import { orpc } from '../client/api.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { TypingDialog } from '../ui/typing-dialog.tsx';
import { SkillSelect } from './skill-select.tsx';

/** With a `variable`, only its value can change. */
export function VariableDialog({
  variable,
  onClose,
}: {
  variable: Variable | null;
  onClose: () => void;
}): ReactElement {
  const [skill, setSkill] = useState(variable?.skill ?? null);
  const [name, setName] = useState(variable?.name ?? '');
  const [kind, setKind] = useState(variable?.kind ?? 'secret');
  const [value, setValue] = useState(variable?.value ?? '');
  const hasKeychain = useQuery(orpc.models.hasKeychain.queryOptions({ staleTime: Infinity })).data;
  const save = useMutation(
    orpc.agent.saveVariable.mutationOptions({ meta: { showsError: true }, onSuccess: onClose }),
  );
  const ValueInput = kind === 'secret' ? PasswordInput : TextInput;
  const keeping =
    hasKeychain === false
      ? 'No keychain is available, so it lasts only until you quit.'
      : "It is kept in this computer's keychain.";

  return (
    <TypingDialog onClose={onClose} title={variable ? `Change ${variable.name}` : 'Add a variable'}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (skill !== null)
            save.mutate({ skill, name, kind, value: kind === 'secret' ? value.trim() : value });
        }}
      >
        <Stack gap="sm">
          {!variable && (
            <>
              <TextInput
                label="Name"
                description="As the skill's instructions spell it."
                placeholder="such as WEATHER_TOKEN"
                data-autofocus
                spellCheck={false}
                value={name}
                onChange={(event) => setName(event.currentTarget.value)}
              />
              <SkillSelect
                label="For the scripts of"
                placeholder="Choose a skill"
                value={skill}
                onChange={setSkill}
              />
            </>
          )}
          <Radio.Group size="xs" label="Kind" value={kind} onChange={setKind}>
            <Stack gap={8} mt={6}>
              <Radio
                value="secret"
                label="Secret"
                description={`${keeping} It is masked in a script's output.`}
              />
              <Radio
                value="text"
                label="Plain text"
                description="It is kept in the settings file."
              />
              <Radio
                value="inherited"
                label="From the environment"
                description="The value that Skillstack itself was started with."
              />
            </Stack>
          </Radio.Group>
          {kind !== 'inherited' && (
            <ValueInput
              label="Value"
              autoComplete="off"
              value={value}
              onChange={(event) => setValue(event.currentTarget.value)}
            />
          )}
          <ErrorAlert error={save.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button
              type="submit"
              loading={save.isPending}
              disabled={
                skill === null || name.trim() === '' || (kind === 'secret' && value.trim() === '')
              }
            >
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </TypingDialog>
  );
}
