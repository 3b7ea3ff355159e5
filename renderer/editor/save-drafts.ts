import type { Api, Outputs } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';
import type { DraftStore } from './draft-store.ts';

/** Long enough for the core to finish another change first. */
const ANSWER_MS = 45_000;

/** Saves every unsaved file. It stops at one that has another version to choose from, and returns that file. */
export async function saveDrafts(
  { editor }: Api,
  path: string,
  store: DraftStore,
  onSaved: (file: string, content: Outputs['editor']['save']) => Promise<void> | void,
): Promise<string | null> {
  await store.flush();
  for (const file of store.all().keys()) {
    if (store.state().rivals.has(file)) return file;
    const draft = store.all().get(file);
    if (!draft) continue;
    try {
      const signal = AbortSignal.timeout(ANSWER_MS);
      const saved = await editor.save({ path, ...draft, keepNewerDraft: true }, { signal });
      await onSaved(file, saved);
      // What was typed while it saved is still a draft, now of the saved file.
      const now = store.all().get(file);
      store.set(file, now && now.text !== draft.text ? { ...now, baseHash: saved.hash } : null);
    } catch (error) {
      if (failureOf(error).code === 'changed-on-disk') return file;
      throw error;
    }
  }
  return null;
}
