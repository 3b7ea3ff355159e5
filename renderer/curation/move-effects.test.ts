import { expect, test } from 'vitest';
import { moveEffects } from './move-effects.ts';

test.each([
  ['Mine', ['Team'], 'Base', ['Team'], []],
  ['Base', ['Team'], 'Mine', [], ['Team']],
  ['Mine', ['Base'], 'Team', [], []],
  ['Mine', ['Base'], 'Base', [], []],
  ['Mine', [], 'Base', [], []],
])('from %s, with copies in %j, to %s', (layer, loadsIn, target, losesTo, winsOver) => {
  const { losing, winning } = moveEffects(
    [{ name: 'memo', layer, loadsIn }],
    ['Base', 'Team', 'Mine'],
    target,
  );
  expect(losing.map(([rival]) => rival)).toEqual(losesTo);
  expect(winning.map(([rival]) => rival)).toEqual(winsOver);
});
