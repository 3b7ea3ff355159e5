import { buildListing } from '../../../shared/stack/listing.ts';
import {
  toSkillInfo,
  visibleWinners,
  type LoadableCopy,
} from '../../../shared/stack/precedence.ts';
import { countTokens } from '../../../shared/tokens.ts';
import { readBody } from '../loaders/index.ts';
import { backendOf, type StackView } from './stack-view.ts';

/** Of a larger library, this many evenly spread skills give the tokens per byte of the rest. */
const SAMPLED_SKILLS = 100;

export interface TokenCost {
  /** What every request pays. */
  listing: number;
  /** What it would pay if every skill's instructions were sent too. */
  bodies: number;
}

const bytesOf = (copies: readonly LoadableCopy[]): number =>
  copies.reduce((sum, { size }) => sum + size, 0);

export async function estimateTokenCost(view: StackView): Promise<TokenCost> {
  const winners = visibleWinners(view);
  const stride = Math.ceil(winners.length / SAMPLED_SKILLS);
  const sample = winners.filter((_, index) => index % stride === 0);
  const bodies = await Promise.all(sample.map((copy) => readBody(backendOf(view, copy), copy)));
  const tokens =
    ((await countTokens(bodies.join('\n'))) * bytesOf(winners)) / (bytesOf(sample) || 1);
  return {
    listing: await countTokens(buildListing(winners.map(toSkillInfo))),
    // A sample gives two digits at best.
    bodies: stride > 1 ? Number(tokens.toPrecision(2)) : Math.round(tokens),
  };
}
