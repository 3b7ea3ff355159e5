import { expect, test } from 'vitest';
import { paletteGroups } from './palette-order.ts';

const command = (id: string, destructive = false) => ({
  id,
  label: id,
  group: 'Skill',
  destructive,
  run: () => id,
});
const order = (...commands: ReturnType<typeof command>[]) =>
  paletteGroups(commands).flatMap(([, members]) => members.map(({ id }) => id));

test('destructive commands come after all others', () => {
  expect(order(command('delete', true), command('edit'))).toEqual(['edit', 'delete']);
});

test('a destructive command is not first even when nothing else matches', () => {
  expect(order(command('delete', true))).toEqual(['do-nothing', 'delete']);
  expect(order()).toEqual([]);
});
