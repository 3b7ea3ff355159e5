import { expect, test } from 'vitest';
import { nameOrder, sortWithinGroups } from './name-order.ts';

test.each([
  ['en', ['apple', 'école', 'step-2', 'step-10', 'Zebra']],
  ['zh-CN', ['报告', '会议', '整理']],
  [undefined, ['Zebra', 'apple', 'step-10', 'step-2', 'école', '会议', '报告']],
])('orders names for %s', (locale, names) => {
  expect(names.toReversed().sort(nameOrder(locale))).toEqual(names);
});

test('keeps the order of groups', () => {
  const items = ['2 Zebra', '2 apple', '1 Pear', '1 fig'].map((item) => item.split(' '));
  const sorted = sortWithinGroups(
    items,
    nameOrder('en'),
    ([, name]) => name!,
    ([group]) => group,
  );
  expect(sorted.map(([, name]) => name)).toEqual(['apple', 'Zebra', 'fig', 'Pear']);
});
