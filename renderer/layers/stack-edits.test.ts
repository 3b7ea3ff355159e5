import { expect, test } from 'vitest';
import { newLayer } from '../../shared/stack/stack.ts';
import { editedStack, stackEditsBetween, stackEditsSchema } from './stack-edits.ts';

const [base, team, mine] = ['Base', 'Team', 'Mine'].map((name) =>
  newLayer(name, { kind: 'database', id: name }),
);
const saved = { id: 'a', name: 'A', layers: [base, team], allow: null, block: ['old'] };
const stored = (from, draft) =>
  stackEditsSchema.parse(JSON.parse(JSON.stringify(stackEditsBetween(from, draft))));

test.each([
  [saved, { ...saved, layers: [team, { ...base, enabled: false }] }],
  [saved, { ...saved, allow: [], block: [] }],
  [{ ...saved, allow: ['memo'] }, saved],
  [
    { ...saved, allow: ['memo'] },
    { ...saved, allow: ['plan'] },
  ],
])('stored edits give the draft back (%#)', (from, draft) => {
  expect(editedStack(from, stored(from, draft))).toEqual(draft);
});

test('edits that wait keep the switches and layers that were saved meanwhile', () => {
  const edits = stored(saved, { ...saved, layers: [team, base], block: ['memo'] });
  const later = { ...saved, layers: [base, team, mine], block: ['old', 'plan'] };
  expect(editedStack(later, edits)).toMatchObject({
    layers: [team, base, mine],
    block: ['plan', 'memo'],
  });
});
