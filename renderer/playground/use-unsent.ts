import { useSyncExternalStore } from 'react';
import { createUnsent, type UnsentState } from './unsent.ts';

/** Each tab has its own storage, so one tab never overwrites what was typed in another. */
export const unsent = createUnsent(sessionStorage);

/** `pick` must return a part of the state, not something that it has built. */
export function useUnsent<Part>(pick: (state: UnsentState) => Part): Part {
  return useSyncExternalStore(unsent.subscribe, () => pick(unsent.get()));
}

/** The text of a box, which is still there when the box is next shown. */
export function useUnsentText(box: string, initial = ''): [string, (text: string) => void] {
  return [useUnsent(({ texts }) => texts[box]) ?? initial, (text) => unsent.setText(box, text)];
}
