import { join } from 'node:path';
import { folderState } from '../testing/folder-state.ts';
import { skillText } from '../testing/folders.ts';
import { zipFile } from '../testing/zip-file.ts';
import { expect, expectAccessible, test } from './app.ts';

test('two archives are imported together, once the encoding of their names is chosen', async ({
  app,
}) => {
  const memo = {
    'memo/SKILL.md': skillText('memo'),
    'memo/说明.md': 'a',
    'memo/模板/周报.md': 'b',
  };
  const report = { 'report/SKILL.md': skillText('report') };
  const page = await app.launch({ layers: { Mine: { 'old/SKILL.md': skillText('old') } } });
  const before = folderState(join(app.home, 'Mine'));
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByLabel('File to import').setInputFiles([
    {
      name: 'memo.zip',
      mimeType: 'application/zip',
      buffer: zipFile(
        Object.entries(memo).map(([name, content]) => ({ name, content, codePage: 'gbk' })),
      ),
    },
    { name: 'report.skill', mimeType: 'application/zip', buffer: zipFile(report) },
  ]);
  const submit = dialog.getByRole('button', { name: 'Import 2 skills' });
  async function choose(option: string) {
    await dialog.getByRole('combobox', { name: 'Encoding of the names' }).click();
    await page.getByRole('option', { name: option }).click();
  }

  await expect(dialog).toContainText('does not say how its file names are encoded');
  await expect(submit).toBeDisabled();
  await expectAccessible(page);
  await choose('UTF-8');
  await expect(dialog).toContainText('not valid utf-8');
  await expect(submit).toBeDisabled();
  await choose('GBK');
  await expect(dialog).toContainText('memo/说明.md');
  await expect(submit).toBeInViewport({ ratio: 1 });
  await submit.click();
  await expect(dialog).toBeHidden();
  expect(folderState(join(app.home, 'Mine'))).toEqual({ ...before, ...memo, ...report });
});
