import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderState } from '../../../testing/folder-state.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { testCore } from '../../../testing/test-core.ts';

test('a skill and its file go back together, a clash stays, and one Undo takes it all back', async () => {
  const memo = { 'memo/SKILL.md': skillText('memo'), 'memo/notes.md': 'Notes' };
  const { core, home } = testCore({ Mine: { ...memo, 'plan/SKILL.md': skillText('plan') } });
  const { authoring } = apiOf(core);
  const layer = join(home, 'Mine');
  const paths = ['memo', 'plan'].map((name) => join(layer, name, 'SKILL.md'));
  await authoring.deleteFile({ path: paths[0]!, file: 'notes.md' });
  await authoring.delete({ paths });
  const newer = { 'plan/SKILL.md': skillText('plan', 'Another plan.') };
  writeFiles(layer, newer);

  const items = await authoring.trash();
  const { result, undo } = await authoring.putBackMany({
    ids: items.map(({ id }) => id).reverse(),
  });
  expect(result).toMatchObject([
    { id: items.find(({ name }) => name === 'plan')!.id, failure: { code: 'name-taken' } },
  ]);
  expect(folderState(layer)).toEqual({ ...memo, ...newer });

  expect(await authoring.undo({ undo })).toEqual({ leftAlone: [] });
  expect(folderState(layer)).toEqual(newer);
  expect(await authoring.trash()).toHaveLength(3);
});
