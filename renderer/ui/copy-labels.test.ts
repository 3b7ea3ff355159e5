import { expect, test } from 'vitest';
import { copyLabels } from './copy-labels.ts';

test.each(['/', '\\'])(
  'copies that share a layer are named by where their paths part (%s)',
  (separator) => {
    const copies = [
      ['Outside', '.claude'],
      ['Outside', '.codex'],
      ['Team', 'team'],
    ].map(([layer, folder]) => ({
      layer,
      path: ['home', folder, 'skills', 'memo', 'SKILL.md'].join(separator),
    }));
    expect(copies.map(copyLabels(copies))).toEqual([
      '.claude/skills/memo (Outside)',
      '.codex/skills/memo (Outside)',
      'Team',
    ]);
  },
);
