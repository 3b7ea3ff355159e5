import { resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameFault } from '../../../shared/skill/skill-name.ts';
import { attempt } from '../backends/results.ts';
import { entryPath } from '../import-export/archive-entries.ts';
import { pathWithin } from '../storage/paths.ts';
import { checkNewFilePath, folderNameFor, numberedName } from './names.ts';

const awkward = fc
  .array(
    fc.oneof(
      fc.constantFrom('..', '.', '/', '\\', 'C:', '-', ' ', 'nul', '\0', '𠀀'.repeat(70)),
      fc.string({ unit: 'binary' }),
    ),
  )
  .map((parts) => parts.join(''));

test('any name gives one folder name that a disk accepts', async () => {
  await fc.assert(
    fc.property(awkward, (name) => {
      for (const folder of [folderNameFor(name), numberedName(name, 12)]) {
        expect(folder).toMatch(/^[\p{L}\p{M}\p{N}-]+$/u);
        expect(Buffer.byteLength(folder)).toBeLessThan(230);
      }
      expect(nameFault(numberedName(name, 12))).toBeNull();
    }),
  );
});

test('a typed path or an archive entry is refused, or stays inside its folder', async () => {
  const root = resolve('skill');
  await fc.assert(
    fc.property(awkward, fc.constantFrom(checkNewFilePath, entryPath), (typed, check) => {
      const path = attempt(() => check(typed));
      if (typeof path === 'string') expect(pathWithin(root, resolve(root, path))).toBe(path);
    }),
    { numRuns: 500 },
  );
});
