import { showNotice } from './notices.tsx';

/** Says what a change did, with its Undo. */
export function offerUndo(
  message: string,
  { undo }: { undo: string },
  afterUndo?: () => void,
): void {
  showNotice({ text: message, undo, afterUndo });
}
