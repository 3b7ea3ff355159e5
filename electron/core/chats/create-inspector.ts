import type { EventOf } from '../../../shared/chat/events.ts';
import { eventsOf } from '../../../shared/chat/turn-view.ts';
import type { Foundation } from '../foundation.ts';
import type { Host } from '../host.ts';
import { countOfferedNotLoaded, whyNot, type WhyNot } from './explain-turn.ts';
import { openProducedFile, readProducedFile, type ProducedFile } from './produced-file.ts';
import type { TurnStore } from './turn-store.ts';

/** What can be asked about one turn, beyond what the transcript holds. */
export interface Inspector {
  offeredNotLoaded(turn: number): number;
  whyNot(turn: number, query: string): Promise<WhyNot>;
  /** One of the turn's requests, counted from 0, and how many there were. */
  request(turn: number, index: number): { request: EventOf<'request'> | null; total: number };
  readFile(turn: number, file: string): Promise<ProducedFile>;
  openFile(turn: number, file: string): Promise<void>;
}

export function createInspector(
  parts: Pick<Foundation, 'library' | 'stacks'> & { host: Host; turns: TurnStore },
): Inspector {
  const { turns, host } = parts;
  return {
    offeredNotLoaded: (turn) => countOfferedNotLoaded(turn, turns),
    whyNot: (turn, query) => whyNot(turn, query, parts),
    request(turn, index) {
      const requests = eventsOf(turns.events(turn, ['request']), 'request');
      return { request: requests[index] ?? null, total: requests.length };
    },
    readFile: (turn, file) => readProducedFile(turns.get(turn).workspace, file),
    openFile: (turn, file) => openProducedFile(host, turns.get(turn).workspace, file),
  };
}
