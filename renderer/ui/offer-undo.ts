import { api } from '../client/api.ts';
import { notifyUndo } from './notices.tsx';

/** Says what a change to skills did, with its Undo. */
export function offerUndo(
  message: string,
  { undo }: { undo: string },
  afterUndo?: () => void,
): void {
  notifyUndo(message, () => api.authoring.undo({ undo }).then(afterUndo));
}
