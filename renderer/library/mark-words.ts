import type { Mark } from './use-rows.ts';

/** What became of a copy, in plain words. `winner` is the layer whose copy an agent gets. */
export function markWords(
  { state, layer }: Mark,
  winner: string | undefined,
  isOff: boolean,
): string {
  switch (state) {
    case 'wins':
      return isOff ? 'wins, but is switched off' : 'in use';
    case 'overridden':
      return winner === layer
        ? 'overridden by another copy in this layer'
        : `overridden by ${winner}`;
    case 'broken':
      return 'broken, so not loaded';
    case 'same-folder':
      return 'the same folder as a higher copy';
  }
}

export function winningLayer(marks: readonly Mark[]): string | undefined {
  return marks.find(({ state }) => state === 'wins')?.layer;
}
