import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { skillText, writeFiles } from '../testing/folders.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';
import { IN_ELECTRON } from './open-app.ts';
import { inSequence, like, t } from './words.ts';

const button = (page: Page | Locator, name: string) =>
  page.getByRole('button', { name, exact: true });
const noticeOn = (page: Page) => page.getByRole('contentinfo').getByRole('alert');
const changesOn = (page: Page) =>
  page.getByRole('dialog', { name: t('shell.changes') }).getByRole('listitem');

async function chooseAction(page: Page, item: string) {
  await button(page, t('editor.more')).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function undoFromList(page: Page, title: string) {
  await button(page, t('shell.changes')).click();
  const change = changesOn(page).filter({ hasText: title }).first();
  await change.getByRole('button').click();
  await expect(change).toContainText(t('shell.changes.undone'));
  await button(page, t('common.close')).click();
}

test(
  'changes stay undoable after a restart, and Undo says what it left alone',
  { tag: '@translated' },
  async ({ app }) => {
    const files = { 'memo/SKILL.md': skillText('memo'), 'poem/SKILL.md': skillText('poem') };
    let page = await app.launch({ layers: { Mine: files } });
    const switchOf = (name: string) =>
      page.getByRole('switch', { name: t('library.use', { name }) });

    await page.getByRole('checkbox', { name: t('library.select-all') }).click();
    await button(page, t('library.bulk.switch-off')).dblclick();
    await expect(switchOf('poem')).not.toBeChecked();
    await switchOf('poem').press('Space');
    await expect(switchOf('poem')).toBeChecked();
    // Its Undo would now be taken for the switch's.
    await expect(noticeOn(page)).toBeHidden();
    await button(page, t('shell.changes')).click();
    await changesOn(page).last().getByRole('button').click();
    await button(page, t('common.close')).click();
    await expect(noticeOn(page)).toContainText(
      t('shell.undo.partly', { reasons: t('changed-since', { subject: 'poem' }) }),
    );
    await expect(switchOf('memo')).toBeChecked();
    await expectAccessible(page);

    await button(page, t('library.more-for', { name: 'memo' })).click();
    await page.getByRole('menuitem', { name: t('library.menu.duplicate') }).click();
    await button(page, t('curation.duplicate')).dblclick();
    await expect(noticeOn(page)).toContainText(
      t('curation.copied', { name: 'memo-copy', layer: 'Mine' }),
    );
    await button(page.getByRole('table'), 'memo').click();
    await button(page, t('library.more-for', { name: 'memo' })).click();
    await page.getByRole('menuitem', { name: t('library.menu.duplicate') }).click();
    await expect(page.getByRole('textbox', { name: t('common.name') })).toHaveValue('memo-copy-2');
    await app.stop();
    writeFiles(app.home, { 'Mine/memo-copy/SKILL.md': skillText('memo-copy', 'Edited since.') });

    page = await app.launch();
    await expect(button(page, 'memo-copy')).toBeVisible();
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByLabel(t('shell.palette.search')).fill('undo');
    await page.keyboard.press('Enter');
    await expect(changesOn(page)).toHaveText([
      /memo-copy/,
      like('change.switched-on', { count: 1, name: 'poem' }),
      inSequence(like('change.switched-off', { count: 2 }), t('shell.changes.partly-undone')),
    ]);
    await changesOn(page).first().getByRole('button').click();
    await expect(changesOn(page).first()).toContainText(
      t('shell.undo.refused', { reasons: t('cannot-undo.changed', { subject: 'memo-copy' }) }),
    );
    await changesOn(page).nth(1).getByRole('button').click();
    await expect(changesOn(page).nth(1)).toContainText(t('shell.changes.undone'));
    await expectAccessible(page);
    expect(readdirSync(join(app.home, 'Mine')).sort()).toEqual(['memo', 'memo-copy', 'poem']);
  },
);

test('an open editor follows whatever is undone under it @extra', async ({ app }) => {
  const page = await app.launch({
    layers: { Mine: { 'memo/SKILL.md': skillText('memo'), 'memo/notes.md': 'Notes.' } },
  });
  const path = join(app.home, 'Mine/memo/SKILL.md');
  const text = page.locator('.view-lines');
  const title = page.getByRole('heading', { level: 1 }).first();
  async function type(typed: string) {
    await text.click();
    await page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
    await page.keyboard.type(typed);
  }
  await goTo(page, { screen: 'editor', path });
  await page.getByText(t('editor.source'), { exact: true }).click();

  await test.step('a renamed file', async () => {
    await button(page, t('editor.file-actions', { name: 'notes.md' })).click();
    await page.getByRole('menuitem', { name: t('editor.rename-or-move') }).click();
    await page.getByLabel(t('editor.file-name')).fill('ideas.md');
    await page.keyboard.press('Enter');
    await expect(
      page.getByRole('textbox', { name: t('editor.text-of', { file: 'ideas.md' }) }),
    ).toBeAttached();
    await button(page, t('common.undo')).click();
    await expect(
      page.getByRole('textbox', { name: t('editor.text-of', { file: 'notes.md' }) }),
    ).toBeAttached();
  });

  await test.step('a rename and its Undo in another window, while a file has a draft', async () => {
    // The desktop app has one window.
    if (IN_ELECTRON) return goTo(page, { screen: 'editor', path });
    await type('Draft.');
    const other = await page.context().newPage();
    await other.goto(new URL(page.url()).origin);
    await button(other, t('library.more-for', { name: 'memo' })).click();
    await other.getByRole('menuitem', { name: t('library.menu.rename') }).click();
    await other.getByRole('textbox', { name: t('common.name') }).fill('note');
    await other.keyboard.press('Enter');
    await expect(title).toHaveText('note');
    await expect(text).toContainText('Notes.Draft.');
    await button(other, t('common.undo')).click();
    await expect(title).toHaveText('memo');
    await expect(text).toContainText('Notes.Draft.');
    await other.close();
    await goTo(page, { screen: 'editor', path });
    await button(page, t('common.save')).click();
    await expect(page.getByText(t('editor.status-saved'), { exact: true })).toBeVisible();
  });

  await test.step('a renamed skill, with what was typed since', async () => {
    await chooseAction(page, t('editor.rename-skill'));
    await page.getByRole('textbox', { name: t('common.name') }).fill('brief');
    await page.keyboard.press('Enter');
    await expect(title).toHaveText('brief');
    // After a reload the page knows no more of the change than another window would.
    await page.reload();
    await type('Typed.');
    await undoFromList(page, t('change.renamed', { from: 'memo', to: 'brief' }));
    await expect(title).toHaveText('memo');
    await expect(text).toContainText(/name:\smemo.*Typed\./);
  });

  await test.step('a discarded draft, after the editor was reopened', async () => {
    await chooseAction(page, t('editor.discard'));
    await expect(text).not.toContainText('Typed.');
    await button(page, t('editor.library')).last().click();
    await expect(title).toHaveText(t('library.title'));
    await expect(page.getByText(like('editor.have-unsaved', { others: 0 }))).toBeHidden();
    await button(page, t('common.edit')).click();
    await expect(text).toContainText('memo');
    await button(page, t('common.undo')).click();
    await expect(text).toContainText('Typed.');
    await button(page, t('common.save')).click();
    await expect.poll(() => readFileSync(path, 'utf8')).toBe(`${skillText('memo')}Typed.`);
  });

  await test.step('a copy', async () => {
    await expect(page.getByText(t('editor.status-saved'), { exact: true })).toBeVisible();
    await chooseAction(page, t('editor.duplicate'));
    await button(page, t('curation.duplicate')).click();
    await expect(title).toHaveText('memo-copy');
    await page.reload();
    await expect(title).toHaveText('memo-copy');
    await undoFromList(page, 'memo-copy');
    await expect(page.getByRole('region', { name: t('library.details') })).toContainText('Typed.');
    expect(existsSync(join(app.home, 'Mine/memo-copy'))).toBe(false);
  });
});
