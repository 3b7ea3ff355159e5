import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { foldersToHide } from './skill-folders.ts';

const [home, layer, elsewhere] = [resolve('/home/me'), resolve('/skills'), resolve('/elsewhere')];
const stackOf = (folders: string[]) => ({
  layers: [layer],
  copies: new Map(folders.map((folder) => [folder, []])),
});
const inLayer = (count: number) =>
  Array.from({ length: count }, (_, index) => resolve(layer, `skill-${index}`));
const root = resolve(layer, 'memo');

test('a layer is hidden whole, and only skills that it does not cover are hidden singly', () => {
  const [linked, nested] = [resolve(elsewhere, 'linked'), resolve(root, 'inner')];
  const folders = stackOf([root, ...inLayer(10_000), resolve(home, 'linked'), linked, nested]);
  expect(foldersToHide(folders, [home], root, resolve(home, 'work'))).toEqual([
    home,
    layer,
    linked,
    nested,
  ]);
});

test('with a layer as the workspace, 2,000 skills are hidden and far more are refused', () => {
  expect(foldersToHide(stackOf(inLayer(2000)), [], root, layer)).toHaveLength(2000);
  expect(() => foldersToHide(stackOf(inLayer(10_000)), [], root, layer)).toThrow(
    'its limit is 2000',
  );
});
