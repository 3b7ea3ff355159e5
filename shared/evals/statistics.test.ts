import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairedPValue, proportion } from './statistics.ts';

// The worked examples of Newcombe (1998), Statistics in Medicine 17:857, as others quote them.
// SciPy 1.17's binomtest(k, n).proportion_ci(method='wilson') gives the same.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i in %i', (count, total, low, high) => {
  expect(proportion(count, total)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test('a rate of nothing is undefined, not zero', () => {
  expect(proportion(0, 0)).toBeNull();
});

// Fisher (1935), The Design of Experiments, section 21, as others quote it.
test("Darwin's maize gives Fisher's count: 863 of 32,768 in each tail", () => {
  const differences = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];
  expect(pairedPValue(differences)).toBeCloseTo((2 * 863) / 32_768, 12);
});

const flips = (fixed: number, broke: number) => [
  ...Array(fixed).fill(1),
  ...Array(broke).fill(-1),
  0,
  0,
];

test('for cases that simply flip, it is the exact sign test', () => {
  expect(pairedPValue(flips(0, 0))).toBe(1);
  expect(pairedPValue(flips(5, 0))).toBe(2 / 32);
  expect(pairedPValue(flips(1, 9))).toBeCloseTo((2 * 11) / 1024, 12);
});

test("thousands of cases come close to SciPy's exact binomtest(2070, 4000)", () => {
  expect(pairedPValue(flips(2070, 1930))).toBeCloseTo(0.02795, 2);
});

test('it agrees with trying every sign, ties included', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -17, max: 17 }), { maxLength: 9 }),
      fc.constantFrom(3, 17),
      (numerators, denominator) => {
        const totals = numerators.reduce(
          (sums, value) => sums.flatMap((sum) => [sum + value, sum - value]),
          [0],
        );
        const exact =
          totals.filter((total) => Math.abs(total) >= Math.abs(totals[0]!)).length / totals.length;
        expect(pairedPValue(numerators.map((value) => value / denominator))).toBeCloseTo(exact, 9);
      },
    ),
  );
});
