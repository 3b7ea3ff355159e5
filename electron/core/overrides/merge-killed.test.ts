import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';

const MERGE = join(import.meta.dirname, '../../../testing/merge-until-killed.ts');

const files = (body: string, notes: string, table: string) => ({
  'SKILL.md': skillText('memo', undefined, body),
  'notes.md': notes,
  'table.csv': table,
});
const BASE = files('a\nb\nc\n', 'old\n', 'old\n');
const OURS = files('A\nb\nc\n', 'ours\n', 'old\n');
const THEIRS = files('a\nb\nC\n', 'theirs\n', 'theirs\n');
const MERGED = files('A\nb\nC\n', 'theirs\n', 'theirs\n');

/** Three files and the base, each written and then renamed. The last step is always among them. */
const [DRAWN = []] = await fc.sample(
  fc.subarray([2, 3, 4, 5, 6, 7], { minLength: 3, maxLength: 3 }),
);
const STEPS = [...DRAWN, 8];

test.each(STEPS)(
  'a merge killed at step %i leaves whole files, and can be done again',
  async (step) => {
    const { core, home, env } = testCore({ Base: {}, Team: {} });
    const { overrides } = core;
    const [below, above] = [writeFiles(join(home, 'Base/memo'), BASE), join(home, 'Team/memo')];
    const { path } = (await overrides.create(join(below, 'SKILL.md'), 'Team')).result;
    writeFiles(above, OURS);
    writeFiles(below, THEIRS);
    const names = ['SKILL.md', 'notes.md', 'table.csv'] as const;
    const textOf = (name: string) => readFileSync(join(above, name), 'utf8');

    const killed = await execa(process.execPath, [MERGE, path, String(step)], {
      env,
      reject: false,
    });
    expect(killed).toMatchObject({ failed: true, stderr: '' });
    for (const name of names) expect([OURS[name], MERGED[name]]).toContain(textOf(name));
    await core.operations.recover();
    expect(names.map(textOf)).toEqual(names.map((name) => OURS[name]));
    expect(await overrides.outOfDate()).toEqual(['memo']);

    const { token, conflicts } = await overrides.previewMerge(path);
    await overrides.merge(
      path,
      token,
      conflicts.map(() => 'below'),
    );
    expect(names.map(textOf)).toEqual(names.map((name) => MERGED[name]));
    expect(await overrides.outOfDate()).toEqual([]);
    const history = (await core.curation.versions(path)).flatMap(({ id }) =>
      core.curation.readVersion(id),
    );
    expect(history.map(({ bytes }) => Buffer.from(bytes).toString())).toContain(OURS['notes.md']);
  },
);
