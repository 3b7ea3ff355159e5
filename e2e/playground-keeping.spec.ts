import type { Page } from '@playwright/test';
import { loadSkill } from '../testing/mock-model.ts';
import { expect } from './app.ts';
import { button, connect, lastAnswer, messageBox, route, send, test } from './playground-page.ts';
import { like, t } from './words.ts';

const columns = (page: Page) => page.getByRole('group', { name: like('playground.column') });

async function leaveAndReturn(page: Page) {
  const rail = page.getByRole('navigation', { name: t('shell.screens') });
  await rail.getByRole('link', { name: t('shell.screen.library') }).click();
  await expect(messageBox(page)).toHaveCount(0);
  await rail.getByRole('link', { name: t('shell.screen.playground') }).click();
}

/** The names of the controls that lie over one another. */
const overlaps = (page: Page) =>
  page.evaluate(`(() => {
    const controls = [...document.querySelectorAll('main :is(button, input, textarea, a)')];
    const name = (control) => control.ariaLabel ?? control.textContent;
    return controls.flatMap((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const there = [left + 2, right - 2].map((x) => document.elementsFromPoint(x, (top + bottom) / 2));
      return there.filter((found) => found.includes(control)).flat()
        .filter((other) => other !== control && controls.includes(other))
        .map((other) => name(control) + ' and ' + name(other));
    });
  })()`);

test('a new chat that is left keeps its text, files, temporary skill and columns @extra', async ({
  app,
  mock,
}) => {
  const page = await app.launch({ route, prepare: (foundation) => connect(foundation, mock) });
  mock.script(() => 'Fine.');
  await send(page, 'An older chat');
  await leaveAndReturn(page);
  await expect(lastAnswer(page)).toContainText('Fine.');

  const dataTransfer = await page.evaluateHandle(`(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(['Notes'], 'notes.txt'));
    return dragged;
  })()`);
  await button(page, t('playground.new-chat')).click();
  await page.getByText(t('playground.start')).dispatchEvent('drop', { dataTransfer });
  await messageBox(page).fill('Half a message');
  await button(page, t('playground.compare')).click();
  await button(page, t('playground.temporary.add')).click();
  await page.getByLabel(t('common.name')).fill('poem');
  await page.getByLabel(t('playground.temporary.description')).fill('Writes poems.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await button(page, t('playground.temporary.add')).click();
  await button(page, t('playground.temporary.use')).click();

  async function expectKept() {
    await expect(messageBox(page)).toHaveValue('Half a message');
    await expect(button(page, t('playground.remove', { name: 'notes.txt' }))).toBeVisible();
    await expect(button(page, t('playground.temporary.name', { skill: 'poem' }))).toBeVisible();
    await expect(columns(page)).toHaveCount(2);
  }
  await leaveAndReturn(page);
  await expectKept();
  await button(page, t('playground.chats.show')).click();
  await page.getByRole('link', { name: /An older chat/ }).click();
  await expect(lastAnswer(page)).toContainText('Fine.');
  await button(page, t('playground.new-chat')).click();
  await expectKept();

  mock.script(({ results }) => (results.length === 0 ? loadSkill('code-review') : 'Done.'));
  await button(page, t('playground.send')).click();
  await expect(page.getByRole('article')).toHaveText([/Done/, /Done/]);
  expect(mock.requests.at(-1)?.user).toContain('notes.txt');

  await test.step('saved as a test, it says what is copied and what is replaced', async () => {
    for (const expected of ['load', 'no-load'] as const) {
      const skill = 'code-review';
      const name = t(`evals.save.${expected}`, { skill });
      await button(page, t('evals.save')).first().click();
      await expect(page.getByRole('menu')).toContainText(
        t('evals.save.with-files', { files: 'notes.txt' }),
      );
      await page.getByRole('menuitem', { name, exact: true }).click();
      await expect(page.getByText(t(`evals.save.done.${expected}`, { skill }))).toBeVisible();
    }
    await expect(page.getByText(t('evals.save.replaces'))).toBeVisible();
  });

  await button(page, t('playground.new-chat')).click();
  await expect(messageBox(page)).toHaveValue('');
  await expect(page.getByRole('button', { name: /notes\.txt|poem/ })).toHaveCount(0);
});

test('in a narrow window, answers stay with their columns, and later messages go only after a warning @extra', async ({
  app,
  mock,
}) => {
  const page = await app.launch({ route, prepare: (foundation) => connect(foundation, mock) });
  await page.setViewportSize({ width: 900, height: 700 });
  mock.script(() => 'Fine.');
  for (let added = 0; added < 3; added++) await button(page, t('playground.compare')).click();
  await send(page, 'A first message, which is long enough to fill the heading of the screen');
  await expect(button(page, t('playground.retry'))).toHaveCount(4);
  expect(await overlaps(page)).toEqual([]);
  await button(page, t('playground.chats.show')).click();
  await expect(page.getByLabel(t('playground.chats.search'))).toBeVisible();
  await button(page, t('playground.inspector.show')).click();
  await expect(page.getByLabel(t('playground.chats.search'))).toBeHidden();
  expect(await overlaps(page)).toEqual([]);

  for (let removed = 0; removed < 2; removed++)
    await button(page, t('playground.column.remove')).first().click();
  await expect(page.getByText(t('playground.removed-columns', { count: 2 }))).toBeVisible();
  await expect(button(page, t('playground.retry'))).toHaveCount(2);

  await send(page, 'A second message');
  await expect(page.getByRole('article')).toHaveCount(6);
  await expect(button(page, t('playground.retry'))).toHaveCount(2);
  await button(page, t('playground.edit')).first().click();
  await expect(page.getByText(t('playground.edit.warning', { later: 1 }))).toBeVisible();
  await page.getByLabel(t('playground.edit.box')).fill('Half an edit');
  await page.keyboard.press('Escape');
  await button(page, t('playground.edit')).first().click();
  await expect(page.getByLabel(t('playground.edit.box'))).toHaveValue('Half an edit');
  await button(page, t('common.cancel')).click();

  await button(page, t('playground.inspect')).first().click();
  async function retryFirst() {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByLabel(t('shell.palette.search')).fill(t('playground.retry-all'));
    await page.getByText(t('playground.retry-all')).click();
    await expect(page.getByText(t('playground.resend.title', { later: 1 }))).toBeVisible();
  }
  await retryFirst();
  await button(page, t('common.cancel')).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('article')).toHaveCount(6);
  await retryFirst();
  await button(page, t('playground.resend.confirm')).click();
  await expect(page.getByRole('article')).toHaveCount(2);
});
