import { Button, FileButton, Group, Stack, Text, TextInput } from '@mantine/core';
import { FileArchive, FolderOpen } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobProgress } from '../ui/job-progress.tsx';
import { isEnter } from '../ui/keys.ts';
import classes from '../ui/lists.module.css';
import { notifyError } from '../ui/notices.tsx';
import { pickPath } from '../ui/pick-path.tsx';
import { TypingDialog } from '../ui/typing-dialog.tsx';
import { useJob } from '../ui/use-job.ts';
import { uploadDropped, type Dropped } from './dropped-files.ts';
import { ImportPreview } from './import-preview.tsx';

/** A path, a git address, or what was dropped. */
export type ImportSource = string | Dropped[];

interface ImportDialogProps {
  source?: ImportSource | undefined;
  onClose: () => void;
  onDone: (firstName: string) => void;
}

function SourceForm({
  disabled,
  onChoose,
}: {
  disabled: boolean;
  onChoose: (source: ImportSource) => void;
}): ReactElement {
  const [typed, setTyped] = useState('');
  const canSubmit = !disabled && typed.trim() !== '';
  const submit = (): void => onChoose(typed);
  const chooseFolder = (): void =>
    void pickPath('Choose a folder of skills').then((path) => path && onChoose(path), notifyError);
  return (
    <>
      <div className={classes.dropArea}>
        <Text fw={550}>Drop .skill files, .zip files or folders here</Text>
        <Group gap="xs" justify="center" mt="sm">
          <FileButton
            multiple
            accept=".skill,.zip,.md"
            inputProps={{ 'aria-label': 'File to import' }}
            onChange={(files) => files.length > 0 && onChoose(files)}
          >
            {(props) => (
              <Button
                {...props}
                variant="default"
                disabled={disabled}
                leftSection={<FileArchive size={14} />}
              >
                Choose files
              </Button>
            )}
          </FileButton>
          <Button
            variant="default"
            disabled={disabled}
            leftSection={<FolderOpen size={14} />}
            onClick={chooseFolder}
          >
            Choose a folder
          </Button>
        </Group>
      </div>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextInput
          data-autofocus
          flex={1}
          label="Or paste a git address or a path"
          placeholder="https://github.com/owner/skills"
          spellCheck={false}
          readOnly={disabled}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => isEnter(event) && canSubmit && submit()}
        />
        <Button disabled={!canSubmit} onClick={submit}>
          Preview
        </Button>
      </Group>
    </>
  );
}

/** Reads the source into a staging folder, and then shows what importing it would do. */
export function ImportDialog({ source, onClose, onDone }: ImportDialogProps): ReactElement {
  const [{ id, staged }, setImport] = useState<{ id?: string; staged?: boolean }>({});
  const staging = useJob(async (signal, chosen: ImportSource) => {
    const id = await api.transfer.begin(undefined, { signal });
    setImport({ id });
    if (typeof chosen !== 'string') await uploadDropped(id, chosen, signal);
    await api.transfer.stage(
      { id, source: typeof chosen === 'string' ? chosen : undefined },
      { signal },
    );
    setImport({ id, staged: true });
  });
  const stage = useEffectEvent((chosen: ImportSource) => {
    staging.reset();
    staging.start(chosen);
  });
  useEffect(() => {
    if (source !== undefined) stage(source);
  }, [source]);
  useEffect(() => () => void (id && api.transfer.discard({ id }).catch(notifyError)), [id]);

  if (id && staged) return <ImportPreview key={id} id={id} onClose={onClose} onDone={onDone} />;
  return (
    <TypingDialog title="Import skills" size={520} onClose={onClose}>
      <Stack gap="sm">
        <SourceForm disabled={staging.isRunning} onChoose={staging.start} />
        <ErrorAlert error={staging.error} />
        <Group justify="space-between" wrap="nowrap">
          {staging.isRunning ? (
            <JobProgress kind="import" subject={id} waiting="Reading…" />
          ) : (
            <Text size="xs" c="dimmed">
              You see what is in it before anything is added. Nothing in it is run.
            </Text>
          )}
          <Button variant="default" style={{ flexShrink: 0 }} onClick={onClose}>
            Cancel
          </Button>
        </Group>
      </Stack>
    </TypingDialog>
  );
}
