import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ChatEvent } from '../turns/events.ts';
import { appendEvents, applyUpdate } from './chat-updates.ts';
import type { Chat, Turn } from './chat.ts';

const usage = { inputTokens: 0, outputTokens: 0 };
const event = fc
  .tuple(fc.constantFrom('text-delta', 'reasoning-delta', 'step-ended'), fc.string())
  .map(([type, text]): ChatEvent =>
    type === 'step-ended'
      ? { type, text, at: 0, step: 1, reasoning: '', usage, messages: [] }
      : { type, text, at: 0, step: 1 },
  );

test('however a stream is cut into batches, a client ends with the same events', async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(event)), (batches) => {
      const received = batches.map((batch) => appendEvents([], batch)).reduce(appendEvents, []);
      expect(received).toEqual(appendEvents([], batches.flat()));
    }),
  );
});

test('streaming into a long chat leaves every other turn as the same object', () => {
  const turns = Array.from({ length: 250 }, (_, id) => ({ id, events: [] }) as unknown as Turn);
  const events: ChatEvent[] = [{ type: 'text-delta', text: 'Hi', at: 0, step: 1 }];
  const after = applyUpdate({ turns } as Chat, { kind: 'events', turn: 249, events });
  expect(after?.turns.filter((turn, index) => turn !== turns[index])).toEqual([
    { id: 249, events },
  ]);
});
