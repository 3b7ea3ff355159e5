import { Button, Modal, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';
import { failureOf } from '../client/failure.ts';
import { DialogButtons } from './dialog-buttons.tsx';

export interface FileNameRequest {
  title: string;
  action: string;
  initial: string;
  onSubmit: (name: string) => Promise<void>;
}

export function FileNameDialog({
  title,
  action,
  initial,
  onSubmit,
  onClose,
}: FileNameRequest & { onClose: () => void }): ReactElement {
  const [name, setName] = useState(initial);
  const submit = useMutation({
    mutationFn: onSubmit,
    onSuccess: onClose,
    meta: { showsError: true },
  });
  const failure = submit.error && failureOf(submit.error);
  const path = name
    .split(/[\\/]/)
    .filter((part) => part.trim() !== '' && part !== '.')
    .join('/')
    .trim();

  function send(event: FormEvent): void {
    event.preventDefault();
    submit.mutate(path);
  }

  return (
    <Modal opened onClose={onClose} title={title}>
      <form onSubmit={send}>
        <TextInput
          data-autofocus
          label="File name"
          description="Put a folder before it to keep things tidy: references/ for reading, scripts/ for programs, assets/ for the rest."
          value={name}
          error={failure && `${failure.message} ${failure.nextStep ?? ''}`}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        <DialogButtons onCancel={onClose}>
          <Button
            type="submit"
            loading={submit.isPending}
            disabled={path === '' || /[\\/]\s*$/.test(name)}
          >
            {action}
          </Button>
        </DialogButtons>
      </form>
    </Modal>
  );
}
