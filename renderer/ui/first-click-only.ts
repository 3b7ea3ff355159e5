import type { MouseEvent } from 'react';

/**
 * For `onClickCapture`, around a button whose place another takes once it is pressed.
 * The second half of a double click would press that one too.
 */
export function firstClickOnly(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
