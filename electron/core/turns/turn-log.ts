import {
  isDelta,
  totalUsage,
  type ChatEvent,
  type EventBody,
  type Usage,
} from '../../../shared/turns/events.ts';
import type { TurnRequest, TurnResult } from './turn.ts';

export interface TurnLog {
  /** This turn's events, and the whole chat's with them. Neither holds this turn's deltas. */
  events: ChatEvent[];
  chat: ChatEvent[];
  emit(body: EventBody): void;
  /** Aborted by Stop, or by quitting. */
  signal: AbortSignal;
  /** The caller has seen what it was waiting for. */
  isSatisfied(): boolean;
}

export function createTurnLog(
  { history = [], onEvent, stopWhen }: TurnRequest,
  signal: AbortSignal,
): TurnLog {
  const events: ChatEvent[] = [];
  const chat = [...history];
  let satisfied = false;
  return {
    events,
    chat,
    signal,
    isSatisfied: () => satisfied,
    emit(body) {
      const event = { ...body, at: Date.now() };
      if (!isDelta(event)) {
        events.push(event);
        chat.push(event);
      }
      satisfied ||= stopWhen?.(event) ?? false;
      onEvent?.(event);
    },
  };
}

export function usageOf(events: readonly ChatEvent[]): Usage {
  return totalUsage(events.flatMap((event) => (event.type === 'step-ended' ? [event.usage] : [])));
}

export function textOf(events: readonly ChatEvent[]): string {
  return events
    .flatMap((event) => (event.type === 'step-ended' && event.text.trim() ? [event.text] : []))
    .join('\n\n');
}

export function loadedIn(events: readonly ChatEvent[]): TurnResult['loaded'] {
  const loaded = new Map<string, TurnResult['loaded'][number]>();
  for (const event of events) {
    if (
      (event.type !== 'skill-loaded' && event.type !== 'skill-attached') ||
      loaded.has(event.name)
    )
      continue;
    const { name, layer, path } = event;
    loaded.set(name, {
      name,
      layer,
      path,
      ...(event.type === 'skill-attached' ? { attached: true } : {}),
    });
  }
  return [...loaded.values()];
}
