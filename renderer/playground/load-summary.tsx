import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Turn } from '../../shared/playground/chat.ts';
import type { LoadEvent } from '../../shared/turns/turn-view.ts';
import { LayerDot } from '../ui/layer-badge.tsx';

/** `Loaded meeting-notes (Team, overrides Base)` */
export function LoadSummary({
  load,
  overrides,
}: {
  load: LoadEvent;
  overrides: Turn['overrides'];
}): ReactElement {
  const beaten = overrides.find(({ name }) => name === load.name)?.layers ?? [];
  return (
    <>
      {load.type === 'skill-attached' ? 'You attached' : 'Loaded'} <b>{load.name}</b>{' '}
      <Text span c="dimmed">
        <LayerDot layer={load.layer} /> ({load.layer}
        {beaten.length > 0 && `, overrides ${beaten.join(' and ')}`})
      </Text>
    </>
  );
}
