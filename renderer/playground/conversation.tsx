import { Anchor, Button, Stack, Text } from '@mantine/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import type { ChatColumn, Turn } from '../../shared/playground/chat.ts';
import { lastEvent } from '../../shared/turns/turn-view.ts';
import { Answer } from './answer.tsx';
import { EditableMessage } from './editable-message.tsx';
import classes from './playground.module.css';
import { resend } from './resend.ts';

/** Only the latest messages are drawn, so a long chat streams as smoothly as a short one. */
const PAGE = 25;

interface ConversationProps {
  turns: Turn[];
  columns: ChatColumn[];
  selected: number | undefined;
  onInspect: (turn: number) => void;
}

export function Conversation({
  turns,
  columns,
  selected,
  onInspect,
}: ConversationProps): ReactElement {
  const [shown, setShown] = useState(PAGE);
  const scroller = useRef<HTMLDivElement>(null);
  const lastTurn = turns.at(-1);
  const last = lastTurn?.position ?? 0;
  const hasNewColumn =
    lastTurn && columns.some(({ id }) => !turns.some(({ column }) => column === id));
  const hidden = Math.max(0, last + 1 - shown);
  const rows = [
    ...Map.groupBy(
      turns.filter(({ position }) => position >= hidden),
      ({ position }) => position,
    ),
  ];
  const isBusy = turns.some(({ running }) => running);
  const order = (turn: Turn): number => columns.findIndex(({ id }) => id === turn.column);
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [last]);

  return (
    <section ref={scroller} className={classes.scroller} aria-label="Conversation">
      <div
        className={classes.thread}
        data-wide={rows.some(([, row]) => row.length > 1) || undefined}
      >
        {hidden > 0 && (
          <Button variant="default" mx="auto" onClick={() => setShown(shown + PAGE * 4)}>
            Show earlier messages ({count(hidden, 'more', 'more')})
          </Button>
        )}
        {rows.map(([position, row]) => {
          const [first] = row;
          const started = first && lastEvent(first.events, 'turn-started');
          return (
            <Stack key={position} gap="xs">
              {started && (
                <EditableMessage turn={first.id} started={started} isLast={position === last} />
              )}
              <div className={classes.answers}>
                {row
                  .sort((left, right) => order(left) - order(right))
                  .map((turn) => (
                    <Answer
                      key={turn.id}
                      turn={turn}
                      isSelected={turn.id === selected && turns.length > 1}
                      isCompared={row.length > 1}
                      canRetry={position === last && !isBusy}
                      onInspect={onInspect}
                    />
                  ))}
              </div>
            </Stack>
          );
        })}
        {hasNewColumn && !isBusy && (
          <Text size="xs" c="dimmed" ta="center">
            A column that you add has not seen the earlier messages.{' '}
            <Anchor
              component="button"
              size="xs"
              underline="always"
              onClick={() => void resend({ turn: lastTurn.id })}
            >
              Send the last one again, to every column
            </Anchor>
          </Text>
        )}
      </div>
    </section>
  );
}
