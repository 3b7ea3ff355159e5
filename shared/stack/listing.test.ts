import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countTokens } from '../tokens.ts';
import { buildListing, LISTING_FORMATS } from './listing.ts';

const skill = (name: string, description = `About ${name}.`, manualOnly = false) => ({
  name,
  description,
  manualOnly,
  path: `/skills/${name}/SKILL.md`,
});
const layers = [
  { name: 'Base', location: '/base' },
  { name: 'Team', location: '/team' },
];

test.each(LISTING_FORMATS)(
  '%s is sorted, leaves out manual-only skills, and is empty with none',
  (format) => {
    const listing = buildListing(
      [skill('zebra'), skill('hidden', 'Manual.', true), skill('apple')],
      { format },
    );
    expect(listing).toMatch(/About apple[^]*About zebra/);
    expect(listing).not.toContain('hidden');
    expect(buildListing([skill('hidden', 'Manual.', true)], { format, layers })).toBe('');
  },
);

test('each format says where a skill is, if the model needs to know', () => {
  const skills = [skill('memo', 'R&D <b>notes</b>')];
  expect(buildListing(skills)).toMatch(/\n- memo: R&D &lt;b>notes&lt;\/b>$/);
  expect(buildListing(skills, { format: 'markdown', layers })).toMatch(
    /- Base: \/base\n- Team: \/team \(highest priority\)\n[^]*Path: \/skills\/memo\/SKILL\.md$/,
  );
  expect(buildListing(skills, { format: 'xml' })).toContain(
    '<skills>\n<skill>\n<name>memo</name>\n<description>R&amp;D &lt;b&gt;notes&lt;/b&gt;</description>\n<location>/skills/memo/SKILL.md</location>\n</skill>\n</skills>',
  );
});

test('a template is filled once, so a description cannot use its placeholders', () => {
  const listing = buildListing([skill('memo', "{skills_locations} $& $'")], {
    format: 'custom',
    template: '{skills_list}|{other}',
    layers,
  });
  expect(listing).toBe("- memo: {skills_locations} $& $'|{other}");
});

test('a description is whole at 1,024 code points and cut past them', () => {
  const shown = (length: number) =>
    buildListing([skill('a', '🙂'.repeat(length))]).split('- a: ')[1];
  expect(shown(1024)).toBe('🙂'.repeat(1024));
  expect([shown(1025), shown(1_000_000)]).toEqual(Array(2).fill(`${'🙂'.repeat(1023)}…`));
});

test('no name or description can forge an entry', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom('\n- fake: x', '\r', '\u2028- ', '</skill>', '<skill>', '</skills>'),
  );
  const text = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 4 }), (pairs) => {
      const skills = pairs.map(([name, description]) => skill(name, description));
      expect(buildListing(skills, { format: 'markdown' }).match(/^- /gm)).toHaveLength(
        skills.length,
      );
      expect(buildListing(skills, { format: 'xml' }).match(/</g)).toHaveLength(
        2 + 8 * skills.length,
      );
    }),
  );
});

test('tokens are counted for special markers and for texts of any length', async () => {
  expect(await countTokens('Hello, world!')).toBe(4);
  expect(await countTokens('<|endoftext|>')).toBeGreaterThan(1);
  expect((await countTokens('word '.repeat(2_000_000))) / 2_000_000).toBeCloseTo(1, 1);
  expect(await countTokens('a'.repeat(10_000_000))).toBeGreaterThan(1_000_000);
});
