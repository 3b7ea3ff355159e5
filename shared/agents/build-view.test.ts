import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isShown } from './agent-view.ts';
import { AGENTS } from './agents.ts';
import { buildView, toCandidate } from './build-view.ts';
import { readSkillFacts } from './skill-facts.ts';

const copy = fc.record({
  name: fc.constantFrom('a', 'b'),
  rank: fc.nat(2),
  lines: fc.constantFrom(
    'description: Fine.',
    'description: 12',
    'other: x',
    'description: Fine.\ndisable-model-invocation: true',
  ),
});

test('every copy gets one verdict, whatever the order in which they were found', async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...AGENTS), fc.array(copy, { maxLength: 6 }), (rules, copies) => {
      const candidates = () =>
        copies.map(({ name, rank, lines }, at) => {
          const facts = readSkillFacts({
            text: `---\nname: ${name}\n${lines}\n---\n`,
            encoding: 'utf-8',
            clean: true,
          });
          const path = `/${at}/${name}/SKILL.md`;
          return toCandidate(
            rules,
            { path: `/${at}`, scope: 'user', rank },
            { path, realPath: path, skill: name, folderName: name, depth: 1, cases: [], facts },
          );
        });
      const [forwards, backwards] = [candidates(), candidates().reverse()].map(
        (found) => buildView(rules, found, {}).entries,
      );
      const verdicts = (entries = forwards!) => entries.map(({ path, status }) => [path, status]);
      expect(verdicts(backwards)).toEqual(verdicts(forwards));
      expect(forwards).toHaveLength(copies.length);
      const names = forwards!.filter(isShown).map(({ name }) => name);
      if (rules.clash !== 'all-listed') expect(new Set(names).size).toBe(names.length);
    }),
    { numRuns: 300 },
  );
});
