import { explainError } from '../../../shared/errors.ts';
import type { WinnerChange } from '../../../shared/compare/winner-changes.ts';
import { locateIn, readContents, ROWS_SENT } from '../compare/index.ts';
import { mostWorryingFirst, reviewChanges, type UpdateNote } from '../import-export/index.ts';
import type { StackView } from '../library/index.ts';
import { createPacer } from '../storage/index.ts';

export interface LayerReview {
  /** The most worrying of them. */
  notes: (UpdateNote & { skill: string })[];
  noteCount: number;
}

/** What is newly worth a look in the skills that a layer's update changes or adds. */
export async function reviewUpdate(
  old: StackView,
  moved: StackView,
  changes: readonly WinnerChange[],
  signal: AbortSignal | undefined,
): Promise<LayerReview> {
  async function notesOn({ name, before, after }: WinnerChange): Promise<UpdateNote[]> {
    if (!after) return [];
    try {
      const was = before ? await readContents(locateIn(old, before)) : new Map<string, never>();
      return reviewChanges(name, was, await readContents(locateIn(moved, after)));
    } catch (error) {
      return [{ kind: 'not-read', message: explainError(error).message }];
    }
  }

  const pace = createPacer();
  const notes: LayerReview['notes'] = [];
  for (const change of changes) {
    signal?.throwIfAborted();
    for (const note of await notesOn(change)) notes.push({ ...note, skill: change.name });
    await pace();
  }
  return { notes: notes.sort(mostWorryingFirst).slice(0, ROWS_SENT), noteCount: notes.length };
}
