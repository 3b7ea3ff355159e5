import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createOutputBuffer } from './output-buffer.ts';

test('wherever output is split, characters stay whole and secrets stay masked', async () => {
  const secret = 'sesame-密';
  const pieces = fc.array(fc.constantFrom(secret, 'ses', 'sesame', '字', '🙂', '\n'));
  await fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 7 }), (parts, size) => {
      const bytes = Buffer.from(parts.join(''));
      let live = '';
      const buffer = createOutputBuffer([secret], (text) => (live += text));
      for (let start = 0; start < bytes.length; start += size)
        buffer.write(bytes.subarray(start, start + size));
      expect(buffer.end()).toBe(parts.join('').replaceAll(secret, '[secret]'));
      expect(live).toBe(parts.join('').replaceAll(secret, '[secret]'));
    }),
  );
});
