import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCore } from '../electron/core/create-core.ts';
import { isolatedEnvironment } from '../testing/environment.ts';
import { skillText } from '../testing/folders.ts';
import { serveBuiltApp } from '../testing/serve-app.ts';
import { writeStack } from '../testing/write-stack.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';
import { button, editSkill, read, save, typeAtEnd } from './editor-page.ts';
import { IN_ELECTRON } from './open-app.ts';

test('loses nothing to a crash or an outside change', async ({ app }) => {
  const { page: before, path } = await editSkill(app);
  await typeAtEnd(before, 'Mine.');
  await button(before, 'Library').last().click();
  await expect(before.getByText('You have unsaved changes to memo')).toBeVisible();
  await app.stop('crash');
  const outside = skillText('memo', 'From outside.');
  writeFileSync(path, outside);

  const page = await app.launch();
  await button(page, 'Continue editing').click();
  await expect(page.getByText('changed on disk while you were editing')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText(/From\soutside/);
  await expect(page.getByRole('dialog')).toContainText('Mine.');
  await expectAccessible(page);
  expect(read(path)).toBe(outside);
  await button(page, 'Keep both and save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect(read(path)).toBe(`${outside}Mine.`);

  async function clash(typed: string, choice: string) {
    await typeAtEnd(page, typed);
    writeFileSync(path, `${read(path)} Theirs.`);
    await button(page, 'Compare and choose…').click();
    await button(page, choice).click();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  }
  await clash(' Kept.', 'Keep mine and save');
  expect(read(path)).toBe(`${outside}Mine. Kept.`);
  await clash(' Aside.', 'Use the version on disk');
  expect(read(path)).toBe(`${outside}Mine. Kept. Theirs.`);
  await page.locator('label', { hasText: 'History' }).click();
  await page.getByText('Unsaved changes to SKILL.md, set aside').click();
  await expect(page.getByRole('dialog')).toContainText('Aside.');
});

test('keeps what is typed while the server is down, beside another window’s text', async ({
  app,
  page,
}) => {
  test.skip(IN_ELECTRON, 'The desktop app has no server.');
  const env = isolatedEnvironment(app.home);
  const path = join(app.home, 'Base/memo/SKILL.md');
  const core = createCore({ env, host: { reveal: async () => {}, open: async () => {} } });
  const layers = { Base: { 'memo/SKILL.md': skillText('memo') } };
  core.stacks.save({ ...writeStack(app.home, layers), id: 'default' });
  let server = await serveBuiltApp(env);
  try {
    await page.setViewportSize({ width: 900, height: 600 });
    await page.goto(server.url);
    await goTo(page, { screen: 'editor', path });
    await expect(page.locator('.view-lines')).toContainText('memo');
    await server.stop('SIGKILL');
    await expect(page.getByText('does not answer at this address')).toBeVisible();
    await typeAtEnd(page, 'Offline.');
    await expect(page.getByText('only in this browser')).toBeVisible();
    await button(page, 'Save').click();
    await expect(page.getByText('not connected, so this was not done')).toBeVisible();
    await expect(button(page, 'Save')).toBeEnabled();

    const other = `${skillText('memo')}Elsewhere.`;
    core.drafts.put(path, { file: 'SKILL.md', text: other, baseHash: null });
    server = await serveBuiltApp(env, Number(new URL(server.url).port));
    await expect(page.getByText('no longer accepts this page')).toBeVisible();
    page.once('dialog', (warning) => void warning.accept());
    await page.goto(server.url);
    await button(page, 'Continue editing').click();
    await button(page, 'Compare and choose…').click();
    await expect(page.getByRole('dialog')).toContainText('Elsewhere.');
    await button(page, 'Keep mine').click();
    await expect(page.getByText('The other text is in the history.')).toBeVisible();
    await save(page);
    expect(read(path)).toBe(`${skillText('memo')}Offline.`);
  } finally {
    await server.stop();
    await core.close();
  }
});
