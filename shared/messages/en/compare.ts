export const compare = {
  'comparison.counts': '{added} added, {removed} removed, {changed} changed',
  'comparison.tokens':
    'Estimated tokens: listing {before, number} → {after, number} ({listing}), instructions {instructions}',
} as const;
