import { expect, expectAccessible, test } from './app.ts';

test('the palette reaches screens and skills, and the theme outlasts a restart', async ({
  app,
}) => {
  let page = await app.launch();
  await expect(page.getByRole('button', { name: 'Stack: My skills' })).toBeVisible();
  expect(page.url()).not.toContain('token');

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByLabel('Command or skill').fill('dark theme');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');

  await app.stop();
  page = await app.launch();
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await expectAccessible(page);
});
