import { expect, test } from 'vitest';
import type { SkillCopy } from '../skill/skill.ts';
import { resolveCopies } from '../stack/precedence.ts';
import type { Visibility } from '../stack/stack.ts';
import { compareFields } from './compare-fields.ts';
import { winnerChanges } from './winner-changes.ts';

const fields = {
  name: 'a',
  description: 'A',
  metadata: {},
  allowedTools: [],
  manualOnly: false,
  extra: {},
};

/** A name that ends in `!` is a broken copy. */
function layer(name: string, ...skills: string[]): SkillCopy[] {
  return skills.map((skill) => ({
    name: skill.replace('!', ''),
    layer: name,
    path: `/${name}/${skill}`,
    folder: skill,
    file: skill,
    fields: skill.endsWith('!') ? null : fields,
    problems: [],
    size: 1,
    stamp: '',
  }));
}

const stack = (layers: SkillCopy[][], lists: Partial<Visibility> = {}) => ({
  stack: { allow: null, block: [], ...lists },
  resolutions: resolveCopies(layers),
});
const base = layer('base', 'memo', 'notes', 'review');
const team = layer('team', 'memo', 'notes!', 'plan');
const summary = (...stacks: Parameters<typeof winnerChanges>) =>
  winnerChanges(...stacks).map(({ name, change, after }) => [name, change, after?.layer]);

test('a new order changes only the names that two layers can both supply', () => {
  expect(summary(stack([base, team]), stack([team, base]))).toEqual([['memo', 'changed', 'base']]);
});

test('the allow and block lists add and remove names', () => {
  expect(
    summary(stack([base], { block: ['memo'] }), stack([base, team], { allow: ['memo', 'notes'] })),
  ).toEqual([
    ['memo', 'added', 'team'],
    ['review', 'removed', undefined],
  ]);
});

test('fields are lined up by the key that the file uses', () => {
  const after = {
    ...fields,
    allowedTools: ['Read'],
    metadata: { version: '1.10' },
    extra: { tags: ['x'] },
  };
  expect(compareFields({ ...fields, license: 'MIT' }, after).slice(2)).toEqual([
    { key: 'license', before: 'MIT', after: null },
    { key: 'allowed-tools', before: null, after: 'Read' },
    { key: 'metadata.version', before: null, after: '1.10' },
    { key: 'tags', before: null, after: '["x"]' },
  ]);
});
