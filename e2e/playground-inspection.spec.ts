import { readFileSync } from 'node:fs';
import { skillText } from '../testing/folders.ts';
import { call, loadSkill } from '../testing/mock-model.ts';
import { expect, expectAccessible } from './app.ts';
import { button, connect, lastAnswer, messageBox, route, send, test } from './playground-page.ts';

test('two models answer side by side, and neither can run script or fetch an image', async ({
  app,
  mock,
}) => {
  const hostile = `![pixel](${mock.url}/pixel.png) <img src="${mock.url}/pixel.png" onerror="window.ran=1"> <script>window.ran=1</script> [link](javascript:window.ran=1)`;
  mock.script(({ body, results }) => {
    if (body.model === 'mock-large') return `I need no skill. ${hostile}`;
    const usage = { inputTokens: 1000, outputTokens: 100 };
    return {
      ...[
        loadSkill('memo'),
        call('write_file', { path: 'memo.md', content: `# Saved\n${hostile}` }),
        { text: '**The memo** is ready.' },
      ][results.length],
      usage,
    };
  });
  const page = await app.launch({
    route,
    prepare: (foundation) => connect(foundation, mock),
    layers: { Base: { 'memo/SKILL.md': skillText('memo', 'Writes memos.', hostile) } },
  });
  const fetched: string[] = [];
  page.on(
    'request',
    (request) => request.url().startsWith(mock.url) && fetched.push(request.url()),
  );

  await button(page, 'Compare').click();
  const second = page.getByRole('group', { name: 'Column 2' });
  await second.getByLabel('Model').click();
  await page.getByRole('option', { name: /mock-large/ }).click();
  await second.getByLabel('Listing format').click();
  await page.getByRole('option', { name: 'XML format' }).click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach files').click(),
  ]);
  await chooser.setFiles({
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('Notes'),
  });
  await send(page, 'Write a memo');

  await expect(page.getByRole('article')).toHaveText([
    /Loaded memo\s+\(Base\).*The memo is ready/,
    /mock-large.*xml format.*I need no skill.*<script>/,
  ]);
  const large = mock.requests.find(({ body }) => body.model === 'mock-large');
  expect(large?.system).toContain('<skills>');
  expect(large?.user).toContain('notes.txt');
  const inspector = page.getByRole('complementary', { name: 'This turn' });
  await expect(inspector).toContainText('3,000 in, 300 out');
  await expect(inspector).toContainText('$0.0036');
  await page.getByRole('button', { name: /^Loaded memo/ }).click();
  await expect(page.getByRole('group', { name: 'The result' })).toContainText('<script>');
  await expectAccessible(page);

  await page.getByRole('group', { name: 'Files produced' }).getByRole('button').click();
  await expect(page.getByRole('dialog')).toContainText('[image: pixel]');
  await expect(page.locator('img, a[href^="javascript"]')).toHaveCount(0);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(fetched).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download').click(),
  ]);
  expect(download.suggestedFilename()).toBe('memo.md');
  expect(readFileSync(await download.path(), 'utf8')).toBe(`# Saved\n${hostile}`);
  await page.keyboard.press('Escape');

  await button(page, 'Inspect this turn').last().click();
  await expect(inspector).toContainText('No skill was loaded');
  await button(page, 'Exact request').click();
  await expect(page.locator('.view-lines')).toContainText('mock-large');
});

test('"Why not this one?" gives each answer, as the library was at that turn', async ({
  app,
  mock,
}) => {
  const skills = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText(name)]));
  const page = await app.launch({
    route,
    layers: {
      Base: {
        ...skills('memo', 'off', 'refused', 'other'),
        'broken/SKILL.md': '---\nname: broken\n---\n',
        'manual/SKILL.md': skillText('manual', 'By hand.\ndisable-model-invocation: true'),
      },
      Team: skills('memo'),
    },
    prepare(foundation) {
      foundation.stacks.switchSkills(['off'], false);
      return connect(foundation, mock, { askBeforeLoad: true });
    },
  });
  const answer = (name: string) => page.getByRole('dialog').getByRole('group', { name });
  const ask = () => button(page, 'Why not…?').click();

  mock.script(['No skill needed.', loadSkill('refused'), loadSkill('memo'), 'Done.']);
  await send(page, 'Hello');
  await ask();
  await expect(answer('other in Base')).toContainText('Offered and not chosen');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Why not…?')).toBeFocused();

  await send(page, 'Now a memo');
  await button(page, 'Deny').click();
  await expect(page.getByText('Load memo from Team?')).toBeVisible();
  await button(page, 'Allow').click();
  await ask();
  await expect(answer('broken in Base')).toContainText(/Broken.*description/);
  await expect(answer('off in Base')).toContainText('Switched off');
  await expect(answer('memo in Base')).toContainText('Overridden by Team');
  await expect(answer('memo in Team')).toContainText('It was loaded');
  await expect(answer('manual in Base')).toContainText('Manual only');
  await expect(answer('refused in Base')).toContainText('Permission refused');
  await expect(answer('other in Base')).toContainText(/Another skill was loaded.*memo instead/);
  await expectAccessible(page);

  await button(page, 'Switch it on').click();
  await expect(page.getByText('off is switched on')).toBeVisible();
  await ask();
  await expect(answer('off in Base')).toContainText('Switched off');
  await button(page, 'Attach it with /manual').click();
  await expect(messageBox(page)).toHaveValue('/manual Now a memo');

  mock.script(['Again.']);
  await button(page, 'Retry').click();
  await expect(lastAnswer(page)).toContainText('Again.');
  await ask();
  await expect(answer('off in Base')).toContainText('Offered and not chosen');
  await page.getByLabel('Which skill did you expect?').fill('brok');
  await button(page, 'Open and fix it').click();
  await expect(page.locator('.view-lines')).toContainText('name: broken');
});
