import type { MouseEvent } from 'react';

/** Ignores the second click of a double click, which may land on the row that has moved up meanwhile. */
export function onFirstClick(run: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) run();
  };
}
