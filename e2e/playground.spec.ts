import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page, WebSocketRoute } from '@playwright/test';
import { createModels } from '../electron/core/models/create-models.ts';
import type { Foundation } from '../electron/core/foundation.ts';
import { agentOptionsSchema } from '../shared/chat/agent-options.ts';
import { scriptSettingsSchema } from '../shared/chat/script-settings.ts';
import { skillText, writeFiles } from '../testing/folders.ts';
import {
  call,
  loadSkill,
  runScript,
  startMockModel,
  type MockModel,
} from '../testing/mock-model.ts';
import { expect, expectAccessible, test } from './app.ts';
import { IN_ELECTRON } from './doors.ts';

const route = { screen: 'playground' } as const;
let mock: MockModel;
test.beforeEach(async () => void (mock = await startMockModel()));
test.afterEach(() => mock.close());

async function connect(foundation: Foundation, options: object = {}) {
  const models = createModels(foundation);
  const provider = 'openai-compatible';
  await models.saveProvider({ provider, baseUrl: mock.url });
  models.save({ provider, id: 'mock', inputPrice: 1, outputPrice: 2 });
  models.save({ provider, id: 'mock-large', inputPrice: null, outputPrice: null });
  models.settings.update({ defaultModel: { provider, id: 'mock' } });
  foundation.settings.section('agent', agentOptionsSchema).update(options);
}

const messageBox = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const lastAnswer = (page: Page) => page.getByRole('article').last();

async function send(page: Page, message: string) {
  await messageBox(page).fill(message);
  await button(page, 'Send').click();
  await expect(page.getByRole('group', { name: 'You' }).last()).toContainText(message);
}

test('a first chat needs no model, and can be edited, found, exported and deleted', async ({
  app,
}) => {
  const page = await app.launch({ route });
  await button(page, 'Write up a meeting').click();
  await expectAccessible(page);
  await messageBox(page).press('Enter');
  await expect(lastAnswer(page)).toContainText('Keyword matching (not a model)');
  await expect(lastAnswer(page)).toContainText('Loaded meeting-notes (Team, overrides Base)');
  await expect(page.getByText('Offered, not loaded: 4')).toBeVisible();
  await expectAccessible(page);

  await test.step('Enter confirms a composed word without sending, and /name attaches', async () => {
    await messageBox(page).focus();
    const session = await page.context().newCDPSession(page);
    await session.send('Input.imeSetComposition', {
      text: 'ni',
      selectionStart: 2,
      selectionEnd: 2,
    });
    await session.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      windowsVirtualKeyCode: 13,
    });
    await session.send('Input.insertText', { text: '你' });
    await page.keyboard.type(' /csv');
    await expect(page.getByRole('option')).toHaveText([/csv-analysis/]);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(messageBox(page)).toHaveValue('你 /csv-analysis ');
    await page.keyboard.press('Enter');
    await expect(lastAnswer(page)).toContainText('You attached csv-analysis');
    await expect(page.getByText('Attached, not chosen')).toBeVisible();
    await expect(page.getByRole('article')).toHaveCount(2);
  });

  await test.step('a resend uses a temporary skill, and Undo brings the old turns back', async () => {
    await button(page, 'Add a temporary skill').click();
    await page.getByLabel('Name').fill('Birthday poem');
    await page.getByLabel('Description').fill('Writes a poem: use for a birthday.');
    await expectAccessible(page);
    await button(page, 'Use in this chat').click();
    await button(page, 'Edit and resend').first().click();
    await page.getByLabel('Edit the message').fill('A birthday poem, please');
    await button(page, 'Resend').click();
    await expect(page.getByRole('article')).toHaveText([/Loaded birthday-poem\s+\(This chat\)/]);
    await button(page, 'Undo').click();
    await expect(page.getByRole('article')).toHaveText([/meeting-notes/, /csv-analysis/]);
  });

  const choose = async (name: string) => {
    await button(page, 'Chat actions').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Rename chat');
  await page.getByLabel('Name of the chat').fill('Launch');
  await page.keyboard.press('Enter');
  const chats = page.getByRole('navigation', { name: 'Chats' });
  await page.getByLabel('Search chats').fill('zebra');
  await expect(chats).toContainText('No chat has those words');
  await page.getByLabel('Search chats').fill('PRICE list');
  await expect(chats.getByRole('link')).toHaveText([/Launch/]);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    choose('Export as Markdown'),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('- Loaded meeting-notes (Team)');
  await choose('Delete chat');
  await expect(chats.getByRole('link')).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(page.getByRole('article')).toHaveCount(2);
});

test('two models answer side by side, and neither can run script or fetch an image', async ({
  app,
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
    prepare: connect,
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
  await page.keyboard.press('Escape');

  await button(page, 'Inspect this turn').last().click();
  await expect(inspector).toContainText('No skill was loaded');
  await button(page, 'Exact request').click();
  await expect(page.locator('.view-lines')).toContainText('mock-large');
  await expectAccessible(page);
});

test('"Why not this one?" gives each answer, as the library was at that turn', async ({ app }) => {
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
      return connect(foundation, { askBeforeLoad: true });
    },
  });
  const answer = (name: string) => page.getByRole('dialog').getByRole('group', { name });
  const ask = () => button(page, 'Why not…?').click();

  mock.script(['No skill needed.', loadSkill('refused'), loadSkill('memo'), 'Done.']);
  await send(page, 'Hello');
  await ask();
  await expect(answer('other in Base')).toContainText('Offered and not chosen');
  await page.keyboard.press('Escape');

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

test('the folder-tidying example goes from permission to its script, through a dropped connection and a crash', async ({
  app,
}) => {
  const skill = '整理文件夹';
  const python = process.platform === 'win32' ? 'python' : 'python3';
  const folder = writeFiles(join(app.home, 'Downloads'), {
    'report.pdf': 'pdf',
    'old.tmp': 'junk',
  });
  const page = await app.launch({
    route,
    prepare: (foundation) => connect(foundation, { format: 'xml', askBeforeLoad: true }),
  });
  const path = join(app.home, 'skillstack-data', 'examples', 'base', skill);
  mock.script([
    call('request_load_skill_permission', { skill_name: skill }),
    call('read_file', { path: join(path, 'SKILL.md') }),
    call('read_file', { path: join(path, 'references', 'rules.md') }),
    call('remove_file', { path: 'old.tmp' }),
    runScript(skill, `${python} scripts/tidy.py`),
    runScript(skill, `${python} scripts/tidy.py --apply`),
    '整理好了。',
  ]);
  await button(page, 'Workspace: Scratch folder').click();
  await page.getByRole('menuitem', { name: /Choose a folder/ }).click();
  await page.getByRole('dialog').getByText('Downloads').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Choose/ })
    .click();
  await expect(button(page, 'Workspace: Downloads')).toBeVisible();
  await send(page, '帮我整理这个文件夹');

  const approval = page.getByRole('group', { name: 'Approval' });
  await expect(approval).toContainText(`Load ${skill} from Base?`);
  await button(page, 'Allow').click();
  await expect(approval).toContainText('scripts/tidy.py');
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/./, (socket) => sockets.push(socket) && socket.connectToServer());
  await page.reload();
  await expect(lastAnswer(page)).toContainText(
    /Loaded 整理文件夹.*Read references\/rules.md.*Simulated removing old.tmp/,
  );
  await expectAccessible(page);
  // The desktop has no socket to drop.
  if (!IN_ELECTRON) {
    await sockets[0]!.close();
    await expect.poll(() => sockets.length).toBe(2);
  }
  await button(page, 'Always for this skill in this chat').click();
  await expect(lastAnswer(page)).toContainText(/"applied": false.*"applied": true.*整理好了/s);
  await expect(page.getByRole('group', { name: 'Files produced' })).toContainText(
    '文档/report.pdf',
  );
  expect(mock.requests[3]?.results.at(-1)).toContain('不要碰');
  expect(existsSync(join(folder, 'old.tmp'))).toBe(true);
  await expectAccessible(page);

  mock.script([{ text: 'Half a', breaks: 'stall' }]);
  await send(page, 'And then?');
  await expect(lastAnswer(page)).toContainText('Half a');
  await app.stop('crash');

  const reopened = await app.launch({
    route,
    prepare: ({ settings }) =>
      settings.section('scripts', scriptSettingsSchema).update({ sandbox: false }),
  });
  await reopened.getByRole('navigation', { name: 'Chats' }).getByRole('link').click();
  await expect(lastAnswer(reopened)).toContainText('Interrupted');
  mock.script([runScript('csv-analysis', 'echo again'), 'Going on.']);
  await send(reopened, '/csv-analysis go on');
  await expect(lastAnswer(reopened)).toContainText('No sandbox. It runs with your own rights');
  await expectAccessible(reopened);
  await button(reopened, 'Stop').click();
  await expect(lastAnswer(reopened)).toContainText('Stopped.');
});

test('a model drafts a skill for review, and skills are recommended', async ({ app }) => {
  const page = await app.launch({ route, prepare: connect });
  await button(page, 'Recommend skills for a task').click();
  await page.getByLabel('What do you want to get done?').fill('Review my code');
  await page.getByRole('dialog').getByLabel('Model').click();
  await page.getByRole('option', { name: /Keyword/ }).click();
  await button(page, 'Recommend').click();
  await expect(page.getByRole('dialog')).toContainText(
    /not a model\) looked at 5 skills.*code-review/,
  );
  await expectAccessible(page);
  await button(page, 'Try code-review').click();
  mock.script(['Hello.']);
  await send(page, 'Hello');
  await expect(page.getByRole('group', { name: 'code-review in Base' })).toContainText(
    'Offered and not chosen',
  );
  await expectAccessible(page);

  await button(page, 'New chat').click();
  mock.script([
    JSON.stringify({
      name: 'Polite Reply',
      description: 'Answers complaints. Use when: a customer complains.',
      instructions: '1. Apologise.',
    }),
  ]);
  await button(page, 'Draft a skill with a model').click();
  await page.getByLabel('What should the skill do?').fill('Answer complaints');
  await button(page, 'Draft').click();
  await expect(page.getByText('Its format is valid')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Review in the editor').click();
  await expect(page.locator('.view-lines')).toContainText('name: polite-reply');
});
