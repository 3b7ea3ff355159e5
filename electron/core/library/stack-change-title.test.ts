import { expect, test } from 'vitest';
import { newLayer, type Layer } from '../../../shared/stack/stack.ts';
import type { StackPatch } from '../../../shared/stack/stack-schema.ts';
import { testLibrary } from '../../../testing/test-library.ts';

const kept = (name: string) => newLayer(name, { kind: 'database', id: name });

test.each<[string, (base: Layer, team: Layer) => StackPatch]>([
  ['Added the layer Mine to Test', (...both) => ({ layers: [...both, kept('Mine')] })],
  ['Added 2 layers to Test', (...both) => ({ layers: [kept('a'), ...both, kept('b')] })],
  ['Removed the layer Base from Test', (_, team) => ({ layers: [team] })],
  ['Changed the order of layers in Test', (base, team) => ({ layers: [team, base] })],
  [
    'Switched the layer Team off in Test',
    (base, team) => ({ layers: [base, { ...team, enabled: false }] }),
  ],
  [
    'Changed the layer Ours in Test',
    (base, team) => ({ layers: [base, { ...team, name: 'Ours' }] }),
  ],
  ['Renamed the stack Test to Work', () => ({ name: 'Work' })],
  ['Changed the stack Test', (base) => ({ layers: [base, kept('Mine')] })],
  ['Changed the stack Test', (base) => ({ layers: [base], block: ['memo'] })],
])('Recent changes says “%s”', async (title, patchOf) => {
  const { api, stack, layer } = testLibrary({ Base: {}, Team: {} });
  await api.stacks.update({ id: stack().id, patch: patchOf(layer('Base'), layer('Team')) });
  expect((await api.operations.recent())[0]).toMatchObject({ title });
});
