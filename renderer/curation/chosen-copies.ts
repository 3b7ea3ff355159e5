import { count } from '../../shared/count.ts';
import type { Outputs } from '../client/api.ts';

/** A copy that an action is about to work on. */
export type ChosenCopy = Outputs['library']['topCopies'][number];

export interface CopiesDialogProps {
  copies: ChosenCopy[];
  onClose: () => void;
}

/** The name of one, or the number of several. */
export function subjectOf(copies: readonly { name: string }[]): string {
  const [only] = copies;
  return only && copies.length === 1 ? only.name : count(copies.length, 'skill');
}

const NAMES_SHOWN = 20;

/** Their names, as many as fit in a dialog. */
export function listNames(copies: readonly { name: string }[]): string {
  const names = copies
    .slice(0, NAMES_SHOWN)
    .map(({ name }) => name)
    .join(', ');
  return copies.length > NAMES_SHOWN ? `${names} and ${copies.length - NAMES_SHOWN} more` : names;
}

/** The layers that still have the name once this copy is deleted. Deleting a link leaves what it leads to. */
export const layersLeft = ({ alsoIn, sameFolderIn, isLink }: ChosenCopy): string[] =>
  isLink ? [...new Set([...alsoIn, ...sameFolderIn])] : alsoIn;

/** The layers whose links to this copy are deleted with it. */
export const layersLinking = ({ sameFolderIn, isLink }: ChosenCopy): string[] =>
  isLink ? [] : sameFolderIn;

export const pathsOf = (copies: readonly ChosenCopy[]): string[] => copies.map(({ path }) => path);
