import { Button, Group, Modal, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { isEnter } from '../ui/keys.ts';

interface FormDialogProps {
  title: string;
  action: string;
  disabled?: boolean;
  /** The dialog closes when this succeeds, and shows why when it fails. Closing it aborts `signal`. */
  onSubmit: (signal: AbortSignal) => Promise<unknown>;
  onClose: () => void;
  /** Shown while `onSubmit` runs. */
  progress?: ReactNode;
  children: ReactNode;
}

export function FormDialog({
  title,
  action,
  disabled = false,
  onSubmit,
  onClose,
  progress,
  children,
}: FormDialogProps): ReactElement {
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const submit = useMutation({
    mutationFn: () => onSubmit((running.current = new AbortController()).signal),
    onSuccess: onClose,
    meta: { showsError: true },
  });

  return (
    <Modal opened title={title} size={520} onClose={onClose} closeOnClickOutside={false}>
      <form
        onKeyDown={(event) => event.key === 'Enter' && !isEnter(event) && event.preventDefault()}
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate();
        }}
      >
        <Stack gap="sm">
          {children}
          {submit.isPending && progress}
          <ErrorAlert error={submit.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={disabled} loading={submit.isPending}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
