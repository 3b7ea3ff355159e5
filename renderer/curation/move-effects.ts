import type { ChosenCopy } from './chosen-copies.ts';

type Moving = Pick<ChosenCopy, 'name' | 'layer' | 'loadsIn'>;

/** By the other layer: the skills that a move puts below its copy, and those that it puts above. `layers` are lowest first. */
export function moveEffects(
  copies: readonly Moving[],
  layers: readonly string[],
  target: string,
): Record<'losing' | 'winning', [layer: string, Moving[]][]> {
  const rivalOf = ({ loadsIn }: Moving): string =>
    layers.findLast((layer) => layer !== target && loadsIn.includes(layer)) ?? '';
  const isAbove = (upper: string, lower: string): boolean =>
    layers.indexOf(upper) > layers.indexOf(lower);
  const byRival = (some: Moving[]): [string, Moving[]][] => [...Map.groupBy(some, rivalOf)];
  return {
    losing: byRival(copies.filter((copy) => isAbove(rivalOf(copy), target))),
    winning: byRival(
      copies.filter((copy) => isAbove(rivalOf(copy), copy.layer) && isAbove(target, rivalOf(copy))),
    ),
  };
}
