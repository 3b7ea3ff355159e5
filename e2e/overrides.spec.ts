import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { skillText, writeFiles } from '../testing/folders.ts';
import { gitRepository } from '../testing/git-repository.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';

const memo = (...steps: string[]) => ({
  'memo/SKILL.md': skillText('memo', undefined, `${steps.join('\n\n')}\n`),
});
const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

test('a git layer is updated, and the override that this outdates is merged', async ({ app }) => {
  const repository = gitRepository(
    writeFiles(join(app.home, 'handbook'), memo('Greet.', 'Explain.', 'Sign.')),
  );
  repository.commit();
  const page = await app.launch({ layers: { Team: {} }, route: { screen: 'layers' } });
  const dialog = page.getByRole('dialog');
  const override = page.getByRole('region', { name: 'Override of memo' });
  const overrideText = () => ({
    'memo/SKILL.md': readFileSync(join(app.home, 'Team/memo/SKILL.md'), 'utf8'),
  });

  await test.step('add the repository, after a wrong branch', async () => {
    await button(page, 'Add layer').click();
    await dialog.getByText('A git repository').click();
    await dialog.getByLabel('Address').fill(repository.folder);
    await dialog.getByLabel('Branch, tag or commit').fill('mian');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText('has no branch, tag or commit "mian"');
    await dialog.getByLabel('Branch, tag or commit').fill('main');
    await page.keyboard.press('Enter');
    await button(page, 'Dismiss').click();
    await expect(button(page, /^handbook.*1 skill, 1 in use/)).toBeVisible();
  });

  await test.step('override its skill', async () => {
    await goTo(page, { screen: 'library', skill: 'memo' });
    await button(page, 'Override in layer…').click();
    await button(page, 'Override and edit').click();
    await expect(page).toHaveURL(/#\/editor/);
    await goTo(page, { screen: 'layers', tab: 'overrides' });
    await expect(override).toContainText('Identical');
    writeFiles(join(app.home, 'Team'), memo('Say hello.', 'Explain.', 'Sign as the team.'));
    await expect(override).toContainText('Up to date');
  });

  await test.step('check for updates while the repository is away, and when it is back', async () => {
    const latest = repository
      .commit(memo('Greet.', 'Explain briefly.', 'Sign and date.'))
      .slice(0, 7);
    renameSync(repository.folder, join(app.home, 'away'));
    await page.getByText('Order', { exact: true }).click();
    await button(page, /^handbook/).click();
    await button(page, 'Check for updates').click();
    await expect(dialog).toContainText(/There is no git repository at.*its skills still work/);
    renameSync(join(app.home, 'away'), repository.folder);
    await button(page, 'Check again').click();
    await expect(dialog).toContainText('memo in Team will be out of date');
    await expect(dialog.locator('.modified .view-lines').last()).toContainText('Explain briefly.');
    await button(page, `Update to ${latest}`).click();
  });

  await test.step('merge with one conflict, and undo it', async () => {
    await page.getByText('Overrides (1 out of date)').click();
    await expect(override.locator('.modified .view-lines').last()).toContainText('Sign and date.');
    await button(page, 'Merge…').click();
    await expect(dialog).toContainText('1 choice left to make');
    await expect(button(page, 'Merge')).toBeDisabled();
    await dialog.getByRole('radio', { name: "Keep Team's version" }).check();
    await expectAccessible(page);
    await button(page, 'Merge').click();
    await expect(override).toContainText('Up to date');
    expect(overrideText()).toEqual(memo('Say hello.', 'Explain briefly.', 'Sign as the team.'));

    await page
      .getByRole('alert')
      .filter({ hasText: 'Merged the changes' })
      .getByRole('button', { name: 'Undo' })
      .click();
    await expect(override).toContainText('Out of date');
    expect(overrideText()).toEqual(memo('Say hello.', 'Explain.', 'Sign as the team.'));
  });

  await test.step('drop it', async () => {
    await button(page, 'Drop').click();
    await expect(page.getByText('No skill is overridden')).toBeVisible();
  });
});
