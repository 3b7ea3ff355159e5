import { modals } from '@mantine/modals';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { api, orpc } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';
import type { DraftStore } from './use-drafts.ts';

export interface Saving {
  /** Saves every unsaved file, and stops at one that has changed on disk. */
  save: () => void;
  saving: boolean;
  /** For actions that work on the files as they are on disk: offers to save first. */
  whenSaved: (action: () => void) => void;
  /** The file whose two versions the user is choosing between. */
  conflict: string | null;
  setConflict: (file: string | null) => void;
}

export function useSaving(path: string, store: DraftStore): Saving {
  const client = useQueryClient();
  const [conflict, setConflict] = useState<string | null>(null);

  async function saveFile(file: string): Promise<boolean> {
    const draft = store.all().get(file);
    if (!draft) return true;
    const queryKey = orpc.editor.read.queryKey({ input: { path, file } });
    try {
      const saved = await api.editor.save({ path, ...draft });
      await client.cancelQueries({ queryKey });
      client.setQueryData(queryKey, saved);
      // What was typed while it saved is still a draft, now of the saved file.
      const now = store.all().get(file);
      store.set(file, now && now.text !== draft.text ? { ...now, baseHash: saved.hash } : null);
      return true;
    } catch (error) {
      if (failureOf(error).code !== 'changed-on-disk') throw error;
      await client.invalidateQueries({ queryKey });
      setConflict(file);
      return false;
    }
  }

  const { mutate, isPending } = useMutation({
    // One at a time: a second save must start from the hash that the first one leaves.
    scope: { id: `save ${path}` },
    async mutationFn(afterwards?: () => void) {
      await store.flush();
      for (const file of store.all().keys()) if (!(await saveFile(file))) return;
      afterwards?.();
    },
  });

  function whenSaved(action: () => void): void {
    if (store.all().size === 0) return action();
    modals.openConfirmModal({
      title: 'Save your changes first?',
      children: 'This works on the files as they are saved.',
      labels: { confirm: 'Save and continue', cancel: 'Cancel' },
      onConfirm: () => mutate(action),
    });
  }

  return { save: () => mutate(undefined), saving: isPending, whenSaved, conflict, setConflict };
}
