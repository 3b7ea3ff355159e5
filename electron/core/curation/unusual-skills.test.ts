import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { verbatim } from '../../../shared/messages/message.ts';
import { say } from '../../../shared/messages/say.ts';
import { parseSkill } from '../../../shared/skill/parse-skill.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { folderState } from '../../../testing/folder-state.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { newSkillText, TEMPLATE_IDS } from './templates.ts';

const bytesOf = (text: string) => Buffer.from(text);

test('outside edits enter the history of a skill that has a version, and of no other', async () => {
  const { core, home } = testCore({
    Base: { 'memo/SKILL.md': skillText('memo'), 'note/SKILL.md': skillText('note') },
  });
  const [memo, note] = ['memo', 'note'].map((name) => join(home, 'Base', name, 'SKILL.md')) as [
    string,
    string,
  ];
  await core.curation.currentVersion(memo);
  for (const description of ['Second.', 'Third.']) {
    writeFileSync(memo, skillText('memo', description));
    writeFileSync(note, skillText('note', description));
    await core.library.refresh();
    await core.curation.caughtUp();
  }
  expect((await core.curation.versions(memo)).map(({ label }) => say(label))).toEqual([
    'Changed outside Skillstack',
    'Changed outside Skillstack',
    'As first seen',
  ]);
  expect(await core.curation.versions(note)).toHaveLength(1);
});

test('a folder that holds other skills is not taken away with them unasked', async () => {
  const files = {
    'SKILL.md': skillText('stray'),
    'outer/SKILL.md': skillText('outer'),
    'outer/inner/SKILL.md': skillText('inner'),
  };
  const { core, home } = testCore({ Base: files });
  core.stacks.save({
    ...core.stacks.active(),
    layers: [{ ...core.stacks.active().layers[0]!, nested: true }],
  });
  const [stray, outer, inner] = Object.keys(files).map((file) => join(home, 'Base', file)) as [
    string,
    string,
    string,
  ];
  const trash = (paths: string[]) =>
    core.curation.changeEach(paths, (steps, path) => steps.trash(path), {
      title: verbatim('Deleted'),
    });
  await expect(trash([stray, inner])).rejects.toMatchObject({ code: 'skill-is-layer' });
  await expect(trash([outer])).rejects.toMatchObject({ code: 'holds-other-skills' });
  expect(folderState(join(home, 'Base'))).toEqual(files);
  await core.operations.undo((await trash([outer, inner])).undo);
  expect(folderState(join(home, 'Base'))).toEqual(files);
});

test('restoring a stray SKILL.md leaves the skills beside it alone', async () => {
  const { core, home } = testCore({
    Base: { 'SKILL.md': skillText('stray'), 'memo/SKILL.md': skillText('memo') },
  });
  const path = join(home, 'Base', 'SKILL.md');
  const { id } = await core.curation.currentVersion(path);
  const others = {
    'memo/SKILL.md': skillText('memo', 'Edited.'),
    'note/SKILL.md': skillText('note'),
  };
  writeFiles(join(home, 'Base'), { ...others, 'SKILL.md': skillText('stray', 'Edited.') });
  await core.library.refresh();
  await core.curation.change((steps) => steps.restore(path, id));
  expect(folderState(join(home, 'Base'))).toEqual({ ...others, 'SKILL.md': skillText('stray') });
});

test('a skill with too many files to list can still be saved, and restoring removes none of them', async () => {
  const { core } = testCore();
  const layer = newLayer('Mine', { kind: 'database', id: 'mine' });
  const backend = core.library.backend(layer);
  await backend.write('memo/SKILL.md', bytesOf(skillText('memo')));
  core
    .database()
    .prepare(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) INSERT INTO layer_files SELECT 'mine', 'memo/data/' || i, 0, '', x'' FROM n`,
    )
    .run(LIMITS.archiveEntries);
  const { path } = (await core.library.layerView(layer)).copies[0]!;
  await core.curation.saveFile(path, {
    path: 'SKILL.md',
    bytes: bytesOf(skillText('memo', 'New.')),
  });
  const first = (await core.curation.versions(path)).at(-1)!;
  await backend.remove('memo/data');
  await backend.write('memo/data/1', bytesOf('kept'));
  await core.curation.change((steps) => steps.restore(path, first.id));
  expect(
    core.curation
      .readVersion((await core.curation.currentVersion(path)).id)
      .map(({ bytes }) => Buffer.from(bytes).toString()),
  ).toEqual([skillText('memo'), 'kept']);
});

test('a file that did not decode cleanly is not renamed, which would save the damage', async () => {
  const latin1 = Buffer.from(skillText('memo', 'Café notes.'), 'latin1');
  const { core, home } = testCore({ Base: { 'memo/SKILL.md': latin1 } });
  const path = join(home, 'Base', 'memo', 'SKILL.md');
  await expect(core.curation.change((steps) => steps.rename(path, 'note'))).rejects.toMatchObject({
    code: 'not-utf8',
  });
  expect(readFileSync(path)).toEqual(latin1);
});

test.each(TEMPLATE_IDS)(
  'the %s template gives a valid skill, whatever the description holds',
  (template) => {
    const { fields, findings } = parseSkill(
      newSkillText(template, '123', 'Use when: "x" #1\n- y'),
      { folderName: '123' },
    );
    expect([fields?.name, fields?.description, findings]).toEqual([
      '123',
      'Use when: "x" #1 - y',
      [],
    ]);
  },
);
