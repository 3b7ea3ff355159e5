import { api } from '../client/api.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { pathsOf, subjectOf, type ChosenCopy } from './chosen-copies.ts';

export async function deleteCopies(
  copies: readonly ChosenCopy[],
  signal?: AbortSignal,
): Promise<void> {
  const done = await api.authoring.delete({ paths: pathsOf(copies) }, { signal });
  const only = copies.length === 1 ? copies[0] : undefined;
  const rest =
    only && only.alsoIn.length > 0 ? ` It is still in ${only.alsoIn.join(' and ')}.` : '';
  offerUndo(
    `Moved ${subjectOf(copies)}${only ? ` from ${only.layer}` : ''} to the trash.${rest}`,
    done,
  );
}
