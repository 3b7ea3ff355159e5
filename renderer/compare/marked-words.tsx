import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';

/** Past this many changed words, marks no longer help, and finding them gets slow. */
const MOST_EDITS = 200;

/** `text`, with the words marked that `against` does not have. */
export function MarkedWords({ text, against }: { text: string; against: string }): ReactNode {
  const parts = diffWordsWithSpace(against, text, { maxEditLength: MOST_EDITS });
  return (
    parts?.map(
      ({ value, added, removed }, index) =>
        !removed && (added ? <mark key={index}>{value}</mark> : value),
    ) ?? text
  );
}
