import { Alert, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { isUploader, type PackTarget } from '../../shared/pack/targets.ts';
import { formatList, rich, t, type TextId } from '../ui/words.ts';

/** A sentence that ends in a list of names. With no names, nothing. */
export function NameList({
  id,
  names,
}: {
  id: Extract<TextId, `pack.news.${string}`>;
  names: string[];
}): ReactElement | null {
  if (names.length === 0) return null;
  return (
    // Half a line shows that there is more to scroll to.
    <Text mah="5.5lh" style={{ overflow: 'auto', overflowWrap: 'anywhere' }} tabIndex={0}>
      {rich(id, {
        count: names.length,
        names: (
          <Text span size="xs">
            {formatList(names)}
          </Text>
        ),
      })}
    </Text>
  );
}

interface PackNewsProps {
  target: PackTarget;
  packed: string[];
  removed: string[];
  held?: string[];
}

/** How a pack differs from the one before it. */
export function PackNews({ target, packed, removed, held = [] }: PackNewsProps): ReactElement {
  return (
    <Alert
      color={held.length > 0 ? 'yellow' : 'green'}
      role="status"
      styles={{ message: { display: 'grid', gap: 8 } }}
    >
      {packed.length + removed.length === 0 && <Text>{t('pack.no-news')}</Text>}
      {isUploader(target) ? (
        <>
          <NameList id="pack.news.upload" names={packed.map((name) => `${name}.zip`)} />
          <NameList id="pack.news.remove" names={removed} />
        </>
      ) : (
        <>
          <NameList id="pack.news.packed" names={packed} />
          <NameList id="pack.news.removed" names={removed} />
        </>
      )}
      <NameList id="pack.news.held" names={held} />
    </Alert>
  );
}
