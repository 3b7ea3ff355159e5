import { api } from '../client/api.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { layersLeft, layersLinking, pathsOf, subjectOf, type ChosenCopy } from './chosen-copies.ts';

export async function deleteCopies(
  copies: readonly ChosenCopy[],
  signal?: AbortSignal,
): Promise<void> {
  const done = await api.authoring.delete({ paths: pathsOf(copies) }, { signal });
  const [only, another] = copies;
  if (!only || another) return offerUndo(`Moved ${subjectOf(copies)} to the trash.`, done);
  const [left, linking] = [layersLeft(only), layersLinking(only)];
  const said = [
    `Moved ${only.isLink ? 'the link to ' : ''}${only.name} from ${only.layer} to the trash.`,
    linking.length > 0 && `Its link in ${linking.join(' and ')} went too.`,
    left.length > 0 && `It is still in ${left.join(' and ')}.`,
  ];
  offerUndo(said.filter(Boolean).join(' '), done);
}
