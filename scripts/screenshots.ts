import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from '@playwright/test';
import { ensureBuilt } from '../bin/launcher/checkout.cjs';
import { ROOT } from '../bin/launcher/launch.cjs';
import { daysAgo, writeConversation } from '../testing/agent-logs.ts';
import { isolatedEnvironment } from '../testing/environment.ts';
import { makeFolder, removeFolder, skillText, writeFiles } from '../testing/folders.ts';
import { serveBuiltApp } from '../testing/serve-app.ts';
import { ensureChromium } from './tools/chromium.ts';

// The manual's pictures. They show the example skills, made-up skills and logs, and keyword
// matching: no mock model appears in them.

interface Scene {
  page: Page;
  home: string;
  button: (name: string | RegExp) => Locator;
  open: (screen: string) => Promise<void>;
  /** Saves the picture once `ready` is on the screen. */
  take: (name: string, ready: Locator) => Promise<void>;
}

const COLOURED_TEXT = '.view-line [class^="mtk"]:not(.mtk1)';
const SALES = 'Writes a short follow-up email after a sales call. Use when asked to follow up.';
const SALES_STEPS = 'Thank them, repeat what was agreed, and offer two dates for the next call.\n';

function examples(home: string): string {
  return join(home, 'skillstack-data', 'examples');
}

function replaceIn(file: string, text: string, replacement: string): void {
  const before = readFileSync(file, 'utf8');
  if (!before.includes(text)) throw new Error(`${file} no longer says “${text}”.`);
  writeFileSync(file, before.replace(text, replacement));
}

async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('heading', { name, exact: true }).first().waitFor();
}

async function dismissNotice({ button }: Scene): Promise<void> {
  await button('Dismiss').click();
}

async function library({ page, button, take }: Scene): Promise<void> {
  await choose(page, 'meeting-notes');
  await page.getByText('Meeting notes', { exact: true }).waitFor();
  await take('first-run', button('Continue'));
  await button('Skip').click();
  await button('Skip').waitFor({ state: 'hidden' });
  await take('library-light', page.getByText(/tokens a request$/));
  await page.emulateMedia({ colorScheme: 'dark' });
  await take('library-dark', page.locator('[data-mantine-color-scheme="dark"]'));
  await page.emulateMedia({ colorScheme: 'light' });
  await button('Edit').click();
  await take('editor', page.locator(COLOURED_TEXT));
}

async function testing({ page, button, open, take }: Scene): Promise<void> {
  const conclusion = page.getByRole('region', { name: 'Conclusion' });
  await button('Skip').click();
  await open('Playground');
  await button('Write up a meeting').click();
  await button('Send').click();
  await button('Save as test').waitFor();
  await page.getByText('Answering').waitFor({ state: 'hidden' });
  await take('playground', button('Why not another skill?'));

  await open('Library');
  await choose(page, 'meeting-notes');
  await button('Test').click();
  await button('Run tests…').click();
  await button('Run').click();
  await take('tests', conclusion);
}

async function check({ page, button, take }: Scene): Promise<void> {
  const conclusion = page.getByRole('region', { name: 'Conclusion' });
  await button('Skip').click();
  await choose(page, 'status-report');
  await button('Edit').click();
  const description = page.getByRole('textbox', { name: 'Description' });
  await description.fill(
    `${await description.inputValue()} Also use it to summarise the notes of a project budget call for people who missed it.`,
  );
  await button('Is it safe?').click();
  await button('Check').click();
  await take('change-check', conclusion.getByText(/^Not safe/));
}

async function overrides(scene: Scene): Promise<void> {
  const { page, home, button, open, take } = scene;
  await button('Skip').click();
  await choose(page, 'code-review');
  await button('Customise…').click();
  await button('Customise').click();
  await button('Is it safe?').waitFor();
  await dismissNotice(scene);
  await open('Layers');
  const fileIn = (layer: string): string => join(examples(home), layer, 'code-review', 'SKILL.md');
  replaceIn(fileIn('team'), 'Open with a verdict', 'Name the ticket. Then give a verdict');
  replaceIn(fileIn('base'), 'security holes and', 'security holes, missing tests and');
  await page.getByText('Overrides (1 out of date)').click();
  await button('Merge…').waitFor();
  await take('overrides', page.locator('.char-insert'));
}

async function tools(scene: Scene): Promise<void> {
  const { page, home, button, open, take } = scene;
  await button('Continue').click();
  await button('See the preview…').click();
  await page.getByRole('dialog').getByRole('button', { name: /^Sync/ }).click();
  await page.getByText('5 skills, up to date').nth(1).waitFor();
  await dismissNotice(scene);
  replaceIn(join(examples(home), 'team', 'status-report', 'SKILL.md'), 'one-page', 'two-page');
  await open('Your tools');
  await take('your-tools', page.getByText('1 to update').nth(1));
}

async function curating(scene: Scene): Promise<void> {
  const { page, home, button, open, take } = scene;
  await button('Skip').click();
  const uses: [skill: string, say: string, days: number[]][] = [
    ['meeting-notes', 'Write up the notes from the budget call', [1, 5, 12, 19]],
    ['meeting-notes', 'Turn this transcript into minutes', [2, 8, 15]],
    ['status-report', 'Draft the weekly update for the client', [3, 10, 17, 24]],
    ['csv-analysis', 'Total these orders by month', [6, 21]],
    ['code-review', 'Check this patch', [60]],
    ['整理文件夹', '整理一下我的下载文件夹', [70]],
  ];
  for (const [skill, say, days] of uses)
    for (const day of days)
      writeConversation(home, 'claude-code', [{ say, at: daysAgo(day), loads: [skill] }]);
  await button('See what is really used…').click();
  await page.getByRole('dialog').getByRole('button', { name: /^Read/ }).click();
  await button('Done').click();
  await choose(page, 'meeting-notes');
  await page.getByRole('tab', { name: 'Usage' }).click();
  await take('usage', page.getByText('Turn this transcript into minutes'));

  writeFiles(join(home, '.claude', 'skills'), {
    'sales-follow-up/SKILL.md': skillText('sales-follow-up', SALES, SALES_STEPS),
    'trip-planner/SKILL.md': skillText('trip-planner', 'Plans a business trip, day by day.'),
  });
  writeFiles(join(home, '.agents', 'skills'), {
    'job-advert/SKILL.md': skillText('job-advert', 'Writes a job advert from a few notes.'),
  });
  await page.reload();
  await button('Add skills').click();
  await take('add-skills', page.getByRole('dialog').getByText(/\.claude.skills/));
  await page.keyboard.press('Escape');

  writeFiles(join(examples(home), 'team'), {
    'follow-up/SKILL.md': skillText('follow-up', SALES, SALES_STEPS),
    'follow-up-copy/SKILL.md': skillText('follow-up-copy', SALES, SALES_STEPS),
    'expenses/SKILL.md': '---\nname: expenses\n---\n\nList each receipt with its date and sum.\n',
    'press-release/SKILL.md': skillText(
      'press-release',
      'Writes a press release. Use when asked to announce news.',
      'Follow [the house style](house-style.md).\n',
    ),
  });
  await open('Library');
  await page.getByText(/^Needs attention [2-9]/).click();
  await take('attention', page.getByRole('group', { name: 'follow-up', exact: true }));
}

async function chinese({ page, button, take }: Scene): Promise<void> {
  await button('跳过').click();
  await button('跳过').waitFor({ state: 'hidden' });
  await choose(page, '整理文件夹');
  await page.getByText(/^加载时/).waitFor();
  await take('library-zh-CN', page.getByText(/^每次请求/));
}

/** Each scene starts on a first launch, on a computer that has Claude Code and Codex. */
async function play(browser: Browser, steps: (scene: Scene) => Promise<void>): Promise<void> {
  const home = makeFolder();
  for (const folder of ['.claude', '.codex']) mkdirSync(join(home, folder));
  const app = await serveBuiltApp(isolatedEnvironment(home));
  const page = await browser.newPage({
    viewport: { width: 1100, height: 640 },
    locale: steps === chinese ? 'zh-CN' : 'en-GB',
    reducedMotion: 'reduce',
  });
  try {
    await page.goto(app.url);
    await steps({
      page,
      home,
      button: (name) => page.getByRole('button', { name, exact: true }),
      open: (name) =>
        page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name }).click(),
      async take(name, ready) {
        await ready.first().waitFor();
        await page.mouse.move(0, 400);
        const path = join(ROOT, 'docs', 'images', `${name}.png`);
        await page.screenshot({ path, animations: 'disabled' });
      },
    });
  } finally {
    await page.close();
    await app.stop();
    removeFolder(home);
  }
}

const SCENES = { library, testing, check, overrides, tools, curating, chinese };
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(SCENES, name));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(SCENES).join(', ')}.`);

ensureBuilt(ROOT);
// Text with grey edges, and not coloured ones, makes much smaller files.
const browser = await chromium.launch({
  executablePath: await ensureChromium(),
  args: ['--disable-lcd-text'],
});
try {
  for (const [name, steps] of Object.entries(SCENES))
    if (wanted.length === 0 || wanted.includes(name)) await play(browser, steps);
} finally {
  await browser.close();
}
