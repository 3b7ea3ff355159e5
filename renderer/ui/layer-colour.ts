import { useCallback } from 'react';
import { useStacks } from '../client/use-stacks.ts';

/** No warm colour: red, pink, orange and yellow read as problems. */
const COLOURS = ['grape', 'teal', 'blue', 'cyan', 'violet', 'lime'];
/** The first few are easiest to tell apart, so the rest are used only once those are taken. */
const MOST_DISTINCT = 3;

function preferredSlot(name: string): number {
  let hash = 0;
  for (let index = 0; index < name.length; index++)
    hash = (hash * 31 + name.charCodeAt(index)) >>> 0;
  return hash % MOST_DISTINCT;
}

/** By name, so that a layer keeps its colour when it moves. Layers of one stack differ while colours last. */
function slotOf(name: string, together: readonly string[]): number {
  const taken = new Set<number>();
  for (const other of together.toSorted()) {
    const preferred = preferredSlot(other);
    const slot = [preferred, ...COLOURS.keys()].find((one) => !taken.has(one)) ?? preferred;
    if (other === name) return slot;
    taken.add(slot);
  }
  return preferredSlot(name);
}

/** Gives a layer's CSS colour. Always show its name too. */
export function useLayerColour(): (layer: string) => string {
  const layers = useStacks()?.active.layers;
  return useCallback(
    (layer) => {
      const colour = COLOURS[slotOf(layer, layers?.map(({ name }) => name) ?? [])];
      return `light-dark(var(--mantine-color-${colour}-7), var(--mantine-color-${colour}-4))`;
    },
    [layers],
  );
}
