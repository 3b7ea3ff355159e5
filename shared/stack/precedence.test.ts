import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { SkillCopy } from '../skill/skill.ts';
import { overriddenCopies, resolveCopies, visibilityCheck } from './precedence.ts';

function copy(name: string, layer: string, loads = true, realFolder?: string): SkillCopy {
  const fields = {
    name,
    description: layer,
    metadata: {},
    allowedTools: [],
    manualOnly: false,
    extra: {},
  };
  return {
    name,
    layer,
    path: `${layer}/${name}`,
    folder: name,
    file: `${name}/SKILL.md`,
    realFolder,
    fields: loads ? fields : null,
    problems: [],
    size: 0,
    stamp: '',
  };
}

test('each name goes to the last layer whose copy loads, and no copy is dropped', async () => {
  const layer = fc.uniqueArray(
    fc.tuple(fc.constantFrom('a', 'B', '__proto__', '文件'), fc.boolean()),
    { selector: ([name]) => name },
  );
  await fc.assert(
    fc.property(fc.array(layer, { maxLength: 5 }), (shape) => {
      const layers = shape.map((skills, index) =>
        skills.map(([name, loads]) => copy(name, `layer ${index}`, loads)),
      );
      const expected = new Map<string, SkillCopy>();
      for (const each of layers.flat()) if (each.fields) expected.set(each.name, each);

      const resolutions = resolveCopies(layers);
      for (const { name, winner } of resolutions) expect(winner).toBe(expected.get(name) ?? null);
      expect(resolutions.flatMap(({ copies }) => copies)).toHaveLength(layers.flat().length);
      expect(resolutions.map(({ name }) => name)).toEqual(
        [...new Set(layers.flat().map(({ name }) => name))].sort(),
      );
    }),
  );
});

test('one real folder in two layers is not an override of itself', () => {
  const [low, other, high] = [
    copy('a', 'low', true, '/real'),
    copy('a', 'other', true, '/other'),
    copy('a', 'high', true, '/real'),
  ];
  const [resolution] = resolveCopies([[low], [other], [high]]);
  expect(resolution).toMatchObject({ winner: high, aliases: [low] });
  expect(overriddenCopies(resolution!)).toEqual([other]);
});

test('an unset allow list means all, an empty one none, and the block list beats it', () => {
  expect(visibilityCheck({ allow: null, block: [] })('a')).toBeNull();
  expect(visibilityCheck({ allow: null, block: ['cafe\u0301'] })('caf\u00E9')).toBe('block-list');
  expect(visibilityCheck({ allow: [], block: [] })('a')).toBe('allow-list');
  expect(visibilityCheck({ allow: ['a'], block: ['a'] })('a')).toBe('block-list');
});
