export interface LayerColumn {
  name: string;
  colour: string;
}

const NARROWEST_COLUMN = 24;
const WIDEST_COLUMN = 80;
const LETTER_WIDTH = 7.5;
const SHORTEST_WORD = 6;

/** What a column wants, in pixels: room for the longest word of its layer's name, with its hyphen. */
export function columnWidth(name: string): number {
  const letters = Math.max(SHORTEST_WORD, ...name.split(/\s|(?<=-)/).map(({ length }) => length));
  return Math.min(WIDEST_COLUMN, letters * LETTER_WIDTH);
}

const widthOf = (columns: LayerColumn[]): number =>
  columns.reduce((sum, { name }) => sum + columnWidth(name), 0);

/**
 * The columns share what the rest of a row leaves, up to two fifths of the table, each by what it
 * wants. Only with too little for a mark each does the table scroll sideways.
 */
export function trackWidth(columns: LayerColumn[]): string {
  const narrowest = Math.min(WIDEST_COLUMN, ...columns.map(({ name }) => columnWidth(name)));
  const least = (widthOf(columns) * NARROWEST_COLUMN) / narrowest;
  return `clamp(${least}px, min(40cqw, 100cqw - var(--beside-track)), ${widthOf(columns)}px)`;
}

/** How far the middle of a column is from the track's start. */
export function centreOf(columns: LayerColumn[], index: number): string {
  const twice = widthOf(columns.slice(0, index)) + widthOf(columns.slice(0, index + 1));
  return `${(50 * twice) / widthOf(columns)}%`;
}
