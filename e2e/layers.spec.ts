import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { skillText, writeFiles } from '../testing/folders.ts';
import { gitRepository } from '../testing/git-repository.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';
import { expectNoOverlap } from './overlap.ts';
import { like, t } from './words.ts';

const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
const expectOrder = (page: Page, ...names: string[]) =>
  expect(page.getByRole('list', { name: t('layers.list') }).getByRole('listitem')).toHaveText(
    names.map((name) => new RegExp(`^${RegExp.escape(name)}`)),
  );

async function chooseFromStackMenu(page: Page, item: string) {
  await button(page, like('layers.manage')).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a new order is previewed, applied, compared with the old one and saved to a file', async ({
  app,
}) => {
  const page = await app.launch({
    layers: {
      Base: {
        'memo/SKILL.md': skillText('memo', undefined, 'Be formal.\n'),
        'plan/SKILL.md': skillText('plan'),
      },
      Team: { 'memo/SKILL.md': skillText('memo', undefined, 'Be brief.\n') },
    },
    route: { screen: 'layers' },
  });
  const preview = page.getByRole('region', { name: t('layers.preview') });
  const dialog = page.getByRole('dialog');

  await test.step('work on a copy of the stack', async () => {
    await chooseFromStackMenu(page, t('compare.duplicate'));
    await dialog.getByLabel(t('common.name')).fill('Trial');
    await page.keyboard.press('Enter');
    await expect(button(page, t('layers.manage', { name: 'Trial' }))).toBeVisible();
  });

  await test.step('a switch is previewed and discarded', async () => {
    await page.getByRole('switch', { name: t('layers.use', { name: 'Base' }) }).press('Space');
    await expect(preview.getByRole('listitem')).toHaveText([`planBase${t('layers.not-offered')}`]);
    await button(page, t('layers.discard')).click();
    await expect(
      page.getByRole('switch', { name: t('layers.use', { name: 'Base' }) }),
    ).toBeChecked();
  });

  await test.step('a drag is previewed and applied', async () => {
    const target = (await button(page, t('layers.drag', { name: 'Team' })).boundingBox())!;
    await button(page, t('layers.drag', { name: 'Base' })).hover();
    await page.mouse.down();
    await page.mouse.move(target.x, target.y, { steps: 5 });
    await expect(
      page.getByText(t('layers.drag-over', { name: 'Base', other: 'Team' })),
    ).toBeAttached();
    await page.mouse.up();
    await expect(preview.getByRole('listitem')).toHaveText([/memo.*Team.*Base/]);
    await expectAccessible(page);
    await button(page, t('layers.apply')).click();
    await expect(preview).toBeHidden();
    await expectOrder(
      page,
      `Base${t('layers.counts', { skills: 2, wins: 2 })}`,
      `Team${t('layers.counts', { skills: 1, wins: 0 })}`,
    );
  });

  await test.step('a layer is added, removed and brought back', async () => {
    writeFiles(app.home, { 'Mine/broken/SKILL.md': 'No fields.' });
    await button(page, t('add-skills.title')).click();
    await dialog.getByRole('textbox', { name: t('add-skills.folder'), exact: true }).fill('~/Mien');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText(like('system.missing'));
    await dialog.getByRole('textbox', { name: t('add-skills.folder'), exact: true }).fill('~/Mine');
    await page.keyboard.press('Enter');
    await expect(
      page.getByText(t('add-skills.added', { count: 1, name: 'Mine', skills: 1 })),
    ).toBeVisible();
    await expect(
      page
        .getByRole('region', { name: t('layers.layer', { name: 'Mine' }) })
        .getByRole('listitem')
        .filter({ hasText: 'broken' }),
    ).toBeVisible();
    await button(page, t('common.remove')).click();
    await expectOrder(page, 'Base', 'Team');
    await page
      .getByRole('alert')
      .filter({ hasText: t('layers.removed', { name: 'Mine' }) })
      .getByRole('button', { name: t('common.undo') })
      .click();
    await expectOrder(page, 'Mine', 'Base', 'Team');
  });

  await test.step('the stack is saved, and the file is seen to fall behind', async () => {
    await chooseFromStackMenu(page, t('layers.save-file'));
    await dialog.getByLabel(t('layers.folder'), { exact: true }).fill(app.home);
    await page.keyboard.press('Enter');
    await expect(page.getByText(t('layers.file-same'))).toBeVisible();
    const { layers } = JSON.parse(readFileSync(join(app.home, 'skillstack.json'), 'utf8'));
    expect(layers).toEqual(['Team', 'Base', 'Mine'].map((name) => ({ name, path: `~/${name}` })));
    await button(page, t('layers.move-down', { name: 'Mine' })).press('Enter');
    await page.keyboard.press('Enter');
    await expectOrder(page, 'Base', 'Team', 'Mine');
    await expect(preview).toContainText(t('layers.would-not-change'));
    await button(page, t('layers.apply')).click();
    await button(page, t('layers.load-file')).click();
    await expectOrder(page, 'Mine', 'Base', 'Team');
  });

  await test.step('the two stacks are compared', async () => {
    await page.getByText(t('layers.tab-compare'), { exact: true }).click();
    await expect(
      page.getByText(t('comparison.counts', { added: 0, removed: 0, changed: 1 })),
    ).toBeVisible();
    await expect(page.locator('.modified .view-lines').first()).toContainText('Be formal.');
    await button(page, t('compare.save-report')).click();
    const saving = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: t('compare.markdown') }).click();
    expect(readFileSync(await (await saving).path(), 'utf8')).toContain('-Be brief.\n+Be formal.');
  });
});

test('a missing folder, a misspelt name and a taken stack file each have a way forward @extra', async ({
  app,
}) => {
  const theirs = JSON.stringify({ version: 1, name: 'Theirs', layers: [] });
  const file = join(writeFiles(app.home, { 'skillstack.json': theirs }), 'skillstack.json');
  const page = await app.launch({
    layers: { Base: { 'memo/SKILL.md': skillText('memo') }, Gone: {} },
    prepare({ stacks }) {
      rmSync(join(app.home, 'Gone'), { recursive: true });
      stacks.save({ ...stacks.active(), block: ['MEMO'] });
    },
    route: { screen: 'layers' },
  });
  const dialog = page.getByRole('dialog');

  await expect(page.getByRole('alert')).toContainText(
    t('near-miss.block', { typed: 'MEMO', name: 'memo' }),
  );
  await button(page, t('shell.create-folder')).click();
  await expect(page.getByText(t('layers.no-skills'))).toBeVisible();

  await button(page, t('add-skills.title')).click();
  await dialog.getByRole('textbox', { name: t('add-skills.folder'), exact: true }).fill('~/Fresh');
  await page.keyboard.press('Enter');
  await dialog.getByRole('radio', { name: t('add-skills.folder.create') }).check();
  await dialog.getByRole('button', { name: t('add-skills.add-layers', { count: 1 }) }).click();
  await expectOrder(page, 'Fresh', 'Gone', 'Base');
  await expect(
    page.getByText(t('add-skills.added', { count: 1, name: 'Fresh', skills: 0 })),
  ).toBeVisible();
  expect(existsSync(join(app.home, 'Fresh'))).toBe(true);

  await chooseFromStackMenu(page, t('layers.save-file'));
  await dialog.getByLabel(t('layers.folder'), { exact: true }).fill(app.home);
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText(
    like('stack-file-taken', { name: 'Theirs' }),
  );
  await dialog.getByRole('checkbox', { name: t('layers.replace-file') }).check();
  await button(page, t('common.save')).click();
  await expect(page.getByText(t('layers.file-same'))).toBeVisible();
  await button(page, t('common.undo')).click();
  await expect.poll(() => readFileSync(file, 'utf8')).toBe(theirs);

  await chooseFromStackMenu(page, t('layers.new-stack-open'));
  await dialog.getByLabel(t('common.name')).fill('Trial');
  await page.keyboard.press('Enter');
  await expect(button(page, t('layers.manage', { name: 'Trial' }))).toBeVisible();
  await chooseFromStackMenu(page, t('layers.delete-stack'));
  await expect(button(page, t('layers.manage', { name: 'My skills' }))).toBeVisible();
  await button(page, t('common.undo')).click();
  await expect(button(page, t('layers.manage', { name: 'Trial' }))).toBeVisible();
});

test('edits wait on another screen, and Escape keeps what was typed @extra', async ({ app }) => {
  const page = await app.launch({
    layers: { Base: { 'memo/SKILL.md': skillText('memo') }, Team: {} },
    prepare: ({ stacks }) => stacks.switchSkills(['plan'], false),
    route: { screen: 'layers' },
  });
  const dialog = page.getByRole('dialog');
  await button(page, t('layers.move-up', { name: 'Base' })).click();

  await goTo(page, { screen: 'library' });
  await expect(page.getByText(like('layers.waiting'))).toBeVisible();
  await page.getByRole('switch', { name: t('library.use', { name: 'memo' }) }).click();
  await expect(
    page.getByRole('switch', { name: t('library.use', { name: 'memo' }) }),
  ).not.toBeChecked();
  await goTo(page, { screen: 'layers' });
  await button(page, t('layers.apply')).click();
  await expect(page.getByRole('region', { name: t('layers.preview') })).toBeHidden();
  await expectOrder(page, 'Base', 'Team');
  const off = page.getByRole('region', { name: t('layers.switched-off') }).getByRole('switch');
  await expect(off).toHaveCount(2);
  await page.getByRole('switch', { name: 'plan' }).press('Space');
  await expect(off).toHaveCount(1);
  await expect(off).toHaveAccessibleName('memo');

  writeFiles(app.home, { 'Shared/plan/SKILL.md': skillText('plan') });
  await button(page, t('add-skills.title')).click();
  await dialog.getByRole('textbox', { name: t('add-skills.folder'), exact: true }).fill('~/Shared');
  await page.keyboard.press('Escape');
  await page.mouse.click(5, 400);
  await expect(dialog).toContainText(t('shell.typing-kept'));
  await dialog.getByRole('checkbox', { name: t('add-skills.read-only') }).check();
  await expectNoOverlap(page);
  await dialog.getByRole('button', { name: t('add-skills.add-layers', { count: 1 }) }).click();
  await expect(
    page.getByRole('region', { name: t('layers.layer', { name: 'Shared' }) }),
  ).toContainText(t('layers.read-only'));
});

test('a git layer gets another address and subfolder, and a stack file gets past a merge @extra', async ({
  app,
}) => {
  const first = gitRepository(
    writeFiles(join(app.home, 'first'), {
      'a/memo/SKILL.md': skillText('memo'),
      'b/plan/SKILL.md': skillText('plan'),
    }),
  );
  const pin = first.commit().slice(0, 7);
  const page = await app.launch({ layers: {}, route: { screen: 'layers' } });
  const dialog = page.getByRole('dialog');
  const details = page.getByRole('region', { name: t('layers.layer', { name: 'first' }) });
  await button(page, t('add-skills.title')).click();
  await dialog.getByRole('tab', { name: t('add-skills.tab.address') }).click();
  await dialog.getByRole('textbox', { name: t('add-skills.address') }).fill(first.folder);
  await page.keyboard.press('Enter');
  await expectOrder(page, `first${t('layers.counts', { skills: 2, wins: 2 })}`);

  first.commit({ 'b/later/SKILL.md': skillText('later') });
  first.git('clone', '.', join(app.home, 'second'));
  await button(page, t('layers.edit-open')).click();
  await dialog.getByLabel(t('layers.address')).fill(join(app.home, 'second'));
  await dialog.getByLabel(t('layers.subfolder')).fill('b');
  await button(page, t('common.save')).click();
  await expectOrder(page, `first${t('layers.counts', { skills: 1, wins: 1 })}`);
  await expect(details).toContainText(
    new RegExp(`second.*(main|${t('layers.default-branch')})${t('layers.version')}${pin}`),
  );

  await chooseFromStackMenu(page, t('layers.save-file'));
  await dialog.getByLabel(t('layers.folder'), { exact: true }).fill(app.home);
  await page.keyboard.press('Enter');
  await expect(page.getByText(t('layers.file-same'))).toBeVisible();
  writeFileSync(
    join(app.home, 'skillstack.json'),
    '<<<<<<< ours\n{}\n=======\n[]\n>>>>>>> theirs\n',
  );
  await page.reload();
  await expect(page.getByText(t('stack-syntax.merge'))).toBeVisible();
  await expectNoOverlap(page);
  await button(page, t('layers.rewrite')).click();
  await expect(page.getByText(t('layers.file-same'))).toBeVisible();
});
