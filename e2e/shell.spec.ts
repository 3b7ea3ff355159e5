import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { skillText } from '../testing/folders.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';
import { expectNoOverlap } from './overlap.ts';
import { t } from './words.ts';

const MEMO = { 'memo/SKILL.md': skillText('memo') };

test(
  'the palette reaches screens and skills, and the theme outlasts a restart',
  { tag: '@translated' },
  async ({ app }) => {
    let page = await app.launch();
    await expect(
      page.getByRole('button', { name: t('shell.stack', { name: t('first-stack.name') }) }),
    ).toBeVisible();
    expect(page.url()).not.toContain('token');

    await page.keyboard.press('ControlOrMeta+k');
    await page.getByLabel(t('shell.palette.search')).fill('dark theme');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');

    await app.stop();
    page = await app.launch();
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
    await expectAccessible(page);
  },
);

test('Enter in the palette deletes only after the command is chosen', async ({ app }) => {
  const page = await app.launch({ layers: { Team: MEMO } });
  const input = page.getByLabel(t('shell.palette.search'));
  const isThere = () => existsSync(join(app.home, 'Team/memo'));
  await expect(
    page.getByRole('button', { name: t('library.more-for', { name: 'memo' }) }),
  ).toBeVisible();
  for (const isChosen of [false, true]) {
    expect(isThere()).toBe(true);
    await page.keyboard.press('ControlOrMeta+k');
    await input.fill('Team delete');
    await expect(page.locator('[data-action][data-selected]')).toHaveText(
      t('shell.palette.do-nothing'),
    );
    if (isChosen) await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(input).toBeHidden();
  }
  await expect.poll(isThere).toBe(false);
});

test('in a narrow window nothing covers a control, not even an error', async ({ app }) => {
  const page = await app.launch({
    layers: { 'Company handbook': MEMO, Team: MEMO, Project: {}, Personal: MEMO },
  });
  const path = (layer: string) => join(app.home, layer, 'memo', 'SKILL.md');
  const check = async (shows: string | RegExp) => {
    await expect(page.getByRole('main').getByText(shows).first()).toBeVisible();
    await expect(page.getByRole('status', { name: t('shell.loading') })).toHaveCount(0);
    await expectNoOverlap(page);
  };

  await check(t('curation.customise-open'));
  await expect(page.getByRole('columnheader', { name: 'Personal' })).toBeInViewport({ ratio: 1 });
  await page.getByRole('checkbox', { name: t('library.select-all') }).click();
  await check(t('library.selected', { count: 1 }));

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByLabel(t('shell.palette.search')).fill(t('layers.open-file'));
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: t('shell.path') }).fill(path('Team'));
  await page.keyboard.press('Enter');
  const error = page.locator('.mantine-Notification-root');
  await expect(error).toBeVisible();
  await check(t('layers.tab-order'));

  for (const [route, shows] of [
    [
      { screen: 'layers', tab: 'compare-copies', before: path('Team'), after: path('Personal') },
      t('compare.show-in-library'),
    ],
    [{ screen: 'layers', tab: 'overrides' }, t('overrides.test-both')],
    [{ screen: 'editor', path: path('Team') }, t('editor.status-saved')],
    [{ screen: 'playground' }, t('playground.title')],
    [{ screen: 'tests', skill: 'memo' }, t('evals.improve')],
    [{ screen: 'settings' }, t('settings.general')],
    [{ screen: 'agents' }, 'Claude Code'],
  ] as const) {
    await goTo(page, route);
    await check(shows);
    const screen = (await page.locator('main > :has(h1)').boundingBox())!;
    expect((await error.boundingBox())!.y).toBeGreaterThanOrEqual(screen.y + screen.height);
  }
});
