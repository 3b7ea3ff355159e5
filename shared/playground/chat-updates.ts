import { LIMITS } from '../limits.ts';
import { isDelta, type ChatEvent } from '../turns/events.ts';
import type { Chat, Turn } from './chat.ts';

export type ChatUpdate =
  /** Every stream starts with this, so a client that comes back misses nothing. */
  | { kind: 'whole'; chat: Chat }
  | { kind: 'title'; title: string }
  | { kind: 'turn'; turn: Turn }
  | { kind: 'events'; turn: number; events: ChatEvent[] };

/** Enough to recognise a result by. The exact request has all of it. */
const PREVIEW_CHARACTERS = 1500;

function preview(text: string): string {
  return text.length > PREVIEW_CHARACTERS ? `${text.slice(0, PREVIEW_CHARACTERS)}…` : text;
}

/** Leaves out what is large and only wanted on request. */
export function forScreen(event: ChatEvent): ChatEvent[] {
  switch (event.type) {
    case 'request':
    case 'skills-offered':
      return [];
    case 'step-ended':
      return [{ ...event, messages: [] }];
    case 'tool-returned':
    case 'skill-attached':
      return [{ ...event, text: preview(event.text) }];
    default:
      return [event];
  }
}

/** Joins each run of deltas into one event, and drops it once the whole text has come. */
export function appendEvents(
  events: readonly ChatEvent[],
  more: readonly ChatEvent[],
): ChatEvent[] {
  let joined = [...events];
  for (const event of more) {
    const last = joined.at(-1);
    if (isDelta(event) && last?.type === event.type && 'text' in last && 'text' in event) {
      const text = last.text + event.text;
      const kept = event.type === 'script-output' ? text.slice(-LIMITS.outputCharacters) : text;
      joined[joined.length - 1] = { ...last, text: kept };
      continue;
    }
    if (event.type === 'step-ended' || event.type === 'script-ended')
      joined = joined.filter((earlier) => !isDelta(earlier));
    joined.push(event);
  }
  return joined;
}

/** Turns that did not change keep their identity, so the screen does not draw them again. */
export function applyUpdate(chat: Chat | undefined, update: ChatUpdate): Chat | undefined {
  if (update.kind === 'whole') return update.chat;
  if (!chat) return chat;
  if (update.kind === 'title') return { ...chat, title: update.title };

  const id = update.kind === 'turn' ? update.turn.id : update.turn;
  const index = chat.turns.findLastIndex((turn) => turn.id === id);
  const known = chat.turns[index];
  if (update.kind === 'turn') {
    return {
      ...chat,
      turns: known ? chat.turns.with(index, update.turn) : [...chat.turns, update.turn],
    };
  }
  if (!known) return chat;
  return {
    ...chat,
    turns: chat.turns.with(index, { ...known, events: appendEvents(known.events, update.events) }),
  };
}
