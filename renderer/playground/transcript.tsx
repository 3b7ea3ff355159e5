import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ChatEvent } from '../../shared/turns/events.ts';
import { lastEvent, splitTurns } from '../../shared/turns/turn-view.ts';
import { useRunners } from '../models/index.ts';
import classes from './playground.module.css';
import { TurnBody } from './turn-body.tsx';
import { UserMessage } from './user-message.tsx';

/** A finished log, to read. */
export function Transcript({ events }: { events: readonly ChatEvent[] }): ReactElement {
  const { labelOf } = useRunners();
  return (
    <Stack gap="md">
      {splitTurns(events).map((turn, index) => {
        const started = lastEvent(turn, 'turn-started');
        return (
          started && (
            <Stack key={index} gap="xs">
              <UserMessage started={started} />
              <div className={classes.answer} style={{ paddingBottom: 10 }}>
                <Text size="xs" c="dimmed" fw={500}>
                  {labelOf(started.model)}
                </Text>
                <TurnBody turn={{ events: turn, running: false, overrides: [] }} />
              </div>
            </Stack>
          )
        );
      })}
    </Stack>
  );
}
