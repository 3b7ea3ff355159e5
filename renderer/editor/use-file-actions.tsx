import { useFileDialog } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { count } from '../../shared/count.ts';
import { userError } from '../../shared/errors.ts';
import { formatBytes, LIMITS } from '../../shared/limits.ts';
import { api } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { FileNameDialog, type FileNameRequest } from './file-name-dialog.tsx';

export interface FileActions {
  create: () => void;
  upload: () => void;
  rename: (file: string) => void;
  remove: (file: string) => void;
}

/** Sent as base64 in one message, which must stay well under what the connection takes. */
const MOST_BYTES_AT_ONCE = LIMITS.fileBytes / 2;

function usualFolder(name: string): string {
  if (/\.(?:py|sh|ps1|[cm]?js|rb)$/i.test(name)) return 'scripts';
  return /\.(?:md|txt)$/i.test(name) ? 'references' : 'assets';
}

export function toBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Adding, renaming and deleting a skill's files, each with Undo. Render the dialog that it returns. */
export function useFileActions(
  path: string,
  onShow: (file?: string) => void,
  whenSaved: (action: () => void) => void,
): [FileActions, ReactNode] {
  const [asking, setAsking] = useState<FileNameRequest | null>(null);

  function finish(message: string, done: { undo: string }, shown?: string): void {
    offerUndo(message, done);
    onShow(shown);
  }

  async function add(picked: File[]): Promise<void> {
    if (picked.reduce((bytes, { size }) => bytes + size, 0) > MOST_BYTES_AT_ONCE) {
      throw userError('too-large.files-at-once', { limit: formatBytes(MOST_BYTES_AT_ONCE) });
    }
    const files = await Promise.all(
      picked.map(async (file) => ({
        path: `${usualFolder(file.name)}/${file.name}`,
        base64: await toBase64(file),
      })),
    );
    const [first] = files;
    if (first)
      finish(
        `Added ${files.length === 1 ? first.path : count(files.length, 'file')}.`,
        await api.authoring.addFiles({ path, files }),
        first.path,
      );
  }
  const picker = useFileDialog({
    resetOnOpen: true,
    onChange: (picked) => void add([...(picked ?? [])]).catch(notifyError),
  });

  const actions: FileActions = {
    upload: picker.open,
    create: () =>
      setAsking({
        title: 'New text file',
        action: 'Create',
        initial: 'references/',
        onSubmit: async (name) =>
          finish(
            `Added ${name}.`,
            await api.authoring.addFiles({ path, files: [{ path: name, base64: '' }] }),
            name,
          ),
      }),
    rename: (from) =>
      whenSaved(() =>
        setAsking({
          title: 'Rename or move a file',
          action: 'Rename',
          initial: from,
          onSubmit: async (to) =>
            finish(
              `Renamed ${from} to ${to}.`,
              await api.authoring.renameFile({ path, from, to }),
              to,
            ),
        }),
      ),
    remove: (file) =>
      whenSaved(
        () =>
          void api.authoring
            .deleteFile({ path, file })
            .then((done) => finish(`Deleted ${file}.`, done), notifyError),
      ),
  };
  return [actions, asking && <FileNameDialog {...asking} onClose={() => setAsking(null)} />];
}
