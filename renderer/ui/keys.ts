import type { KeyboardEvent } from 'react';

/** Enter, unless it confirms a word in an input method. Safari marks that by key code 229 alone. */
export function isEnter({ key, nativeEvent }: KeyboardEvent): boolean {
  return key === 'Enter' && !nativeEvent.isComposing && nativeEvent.keyCode !== 229;
}
