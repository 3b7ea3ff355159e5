import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../shared/skill/text-edits.ts';
import { editBetween, followChanges, spansIn } from './source-text.ts';

test('an edit leaves the line ends of other lines as they were', () => {
  const source = 'one\r\ntwo\nthree\r\n';
  const range = spansIn(source)({ start: 9, end: 14 });
  expect(range).toEqual({ startLineNumber: 3, startColumn: 1, endLineNumber: 3, endColumn: 6 });
  expect(followChanges(source, [{ range, text: '3\r\n4' }], 'one\r\ntwo\r\n3\r\n4\r\n')).toBe(
    'one\r\ntwo\n3\r\n4\r\n',
  );
});

test('the edit between two texts gives the second, and never splits a character or a line end', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r\n', '😀', '😁', '🈀') });
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const edit = editBetween(before, after);
      expect(applyEdits(before, [edit])).toBe(after);
      for (const kept of [before.slice(0, edit.start), before.slice(edit.end)])
        expect(kept).toMatch(/^(?:a|\r\n|😀|😁|🈀)*$/u);
    }),
  );
});
