import { errorFunction, sum } from 'simple-statistics';
import { z } from 'zod';

const Z_95 = 1.959963984540054;

export const proportionSchema = z.object({
  count: z.number(),
  total: z.number(),
  rate: z.number(),
  /** The 95% Wilson score interval. */
  low: z.number(),
  high: z.number(),
});

export type Proportion = z.infer<typeof proportionSchema>;

/** Null when nothing was counted: such a rate is undefined, not zero. */
export function proportion(count: number, total: number): Proportion | null {
  if (total === 0) return null;
  const rate = count / total;
  const pull = Z_95 ** 2 / total;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / total)) / (1 + pull);
  return {
    count,
    total,
    rate,
    low: count === 0 ? 0 : centre - reach,
    high: count === total ? 1 : centre + reach,
  };
}

/** Divisible by 1 to 16, so that rates over that many trials become whole numbers and ties are exact. */
const SCALE = 720_720;
/** Past this many additions there are enough cases for the normal approximation. */
const EXACT_WORK = 500_000;

/** The chance of each total when every difference takes a random sign. Null when too costly. */
function totalsUnderRandomSigns(differences: readonly number[]): Map<number, number> | null {
  let chances = new Map([[0, 1]]);
  let work = 0;
  for (const difference of differences) {
    work += chances.size;
    if (work > EXACT_WORK) return null;
    const next = new Map<number, number>();
    for (const [total, chance] of chances) {
      for (const moved of [total + difference, total - difference]) {
        next.set(moved, (next.get(moved) ?? 0) + chance / 2);
      }
    }
    chances = next;
  }
  return chances;
}

/**
 * Fisher's paired randomisation test, two-sided: how often a total as far from zero would arise
 * if the two sides of each pair could as well have been swapped.
 */
export function pairedPValue(differences: readonly number[]): number {
  const scaled = differences.map((difference) => Math.round(difference * SCALE)).filter(Boolean);
  const observed = Math.abs(sum(scaled));
  const chances = totalsUnderRandomSigns(scaled);
  if (!chances) {
    const spread = Math.sqrt(2 * sum(scaled.map((difference) => difference ** 2)));
    return Math.min(1, 1 - errorFunction(observed / spread));
  }
  // Rounding may have moved each difference by half a unit, in either total.
  const asExtreme = [...chances].filter(([total]) => Math.abs(total) >= observed - scaled.length);
  return Math.min(1, sum(asExtreme.map(([, chance]) => chance)));
}
