import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Foundation } from '../electron/core/foundation.ts';
import { createModels } from '../electron/core/models/index.ts';
import { skillText, writeFiles } from '../testing/folders.ts';
import {
  loadSkill,
  startMockModel,
  type MockModel,
  type MockRequest,
} from '../testing/mock-model.ts';
import { expect, expectAccessible, goTo, test } from './app.ts';
import { inSequence, like, t } from './words.ts';

const GOOD = 'Writes the minutes of a meeting.';
const VAGUE = 'Formats documents.';
const REWRITTEN = 'Writes minutes in our format.';

/** It loads memo for a message about minutes, if the listing speaks of them too. */
function answer({ tools, system, user, results }: MockRequest) {
  if (system.includes('You write test messages'))
    return JSON.stringify({ should_load: ['minutes of the review'], near_misses: ['book a room'] });
  if (system.includes('You judge'))
    return JSON.stringify({
      verdicts: [{ number: 1, evidence: 'Nobody is named.', passed: false }],
    });
  if (tools.length === 0) return JSON.stringify({ description: REWRITTEN });
  return results.length === 0 && user.includes('minutes') && system.includes('minutes')
    ? loadSkill('memo')
    : 'Here you are.';
}

async function prepare(foundation: Foundation, mock: MockModel) {
  const models = createModels(foundation);
  const model = { provider: mock.model.provider, id: mock.model.id };
  await models.connections.save({ provider: model.provider, baseUrl: mock.url });
  models.save({ ...model, inputPrice: null, outputPrice: null });
  models.settings.update({ defaultModel: model });
  const withTeam = foundation.stacks.active();
  foundation.stacks.save({ ...withTeam, name: 'Base only', layers: withTeam.layers.slice(0, 1) });
  foundation.stacks.save({ ...withTeam, id: 'team', name: 'With Team' });
}

const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

const compared = (before: string, after: string, change: string) =>
  t('finding.compared', {
    before: t('finding.name', { name: before }),
    after: t('finding.name', { name: after }),
    change,
  });

let mock: MockModel;
test.beforeEach(async () => void (mock = await startMockModel(answer)));
test.afterEach(() => mock.close());

const layers = {
  Base: { 'memo/SKILL.md': skillText('memo', GOOD), 'other/SKILL.md': skillText('other') },
  Team: { 'memo/SKILL.md': skillText('memo', VAGUE) },
};

const withCases = (wanted: string[], unwanted: string[]) => ({
  ...layers,
  Base: {
    ...layers.Base,
    'memo/evals/triggers.json': JSON.stringify(
      [...wanted, ...unwanted].map((query) => ({ query, should_trigger: wanted.includes(query) })),
    ),
  },
});

test('a chat becomes a case, and cases are edited', async ({ app }) => {
  const page = await app.launch({
    layers,
    prepare: (foundation) => prepare(foundation, mock),
    route: { screen: 'playground' },
  });
  await page.getByLabel(t('playground.message'), { exact: true }).fill('write up the minutes');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Here you are.')).toBeVisible();
  await button(page, t('evals.save')).click();
  await page
    .getByRole('menuitem', { name: t('evals.save.load', { skill: 'memo' }), exact: true })
    .click();
  await expect(page.getByText(t('evals.save.done.load', { skill: 'memo' }))).toBeVisible();

  await goTo(page, { screen: 'tests', skill: 'memo' });
  await expect(page.getByLabel(t('eval-cases.row.message', { number: 1 }))).toHaveValue(
    'write up the minutes',
  );
  await page.getByRole('textbox', { name: t('eval-cases.new') }).fill('book a rom');
  await page.keyboard.press('Enter');
  await page.getByLabel(t('eval-cases.row.message', { number: 2 })).fill('book a room');
  await page.keyboard.press('Escape');
  await page
    .getByLabel(t('eval-cases.row.expectation', { number: 2 }))
    .getByText(t('eval-cases.should-not'))
    .click();
  await expect
    .poll(() => JSON.parse(readFileSync(join(app.home, 'Base/memo/evals/triggers.json'), 'utf8')))
    .toEqual([
      { query: 'write up the minutes', should_trigger: true },
      { query: 'book a room', should_trigger: false },
    ]);
  await expectAccessible(page);

  await test.step('an edit that cannot be saved is offered as a new case', async () => {
    const file = join(app.home, 'Base/memo/evals/triggers.json');
    const cases = readFileSync(file);
    await page.getByLabel(t('eval-cases.row.message', { number: 1 })).fill('write the minutes');
    writeFileSync(file, '[]');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('textbox', { name: t('eval-cases.new') })).toHaveValue(
      'write the minutes',
    );
    writeFileSync(file, cases);
    await page.reload();
  });

  await test.step('a double click removes one case, though the next takes its place', async () => {
    await button(page, t('eval-cases.row.remove', { number: 1 })).hover();
    await page.mouse.down();
    await page.mouse.up();
    await expect(page.getByLabel(t('eval-cases.row.message', { number: 1 }))).toHaveValue(
      'book a room',
    );
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, t('common.undo')).last().click();
    await expect(page.getByLabel(t('eval-cases.row.message', { number: 2 }))).toHaveValue(
      'book a room',
    );
  });
});

test('two stacks are run, and the regression opens', async ({ app }) => {
  const page = await app.launch({
    layers: withCases(['write up the minutes'], ['book a room']),
    prepare: (foundation) => prepare(foundation, mock),
    route: { screen: 'tests', skill: 'memo' },
  });
  await button(page, t('evals.run')).click();
  await page.getByRole('combobox', { name: t('evals.stacks') }).press('ArrowDown');
  await page.getByRole('option', { name: 'With Team' }).click();
  await page.getByRole('heading', { name: t('evals.run.title', { skill: 'memo' }) }).click();
  await expect(
    page.getByText(like('run-estimate', { cases: 2, trials: 12, requests: 12 })),
  ).toBeVisible();
  await button(page, t('evals.run.start')).dblclick();

  const conclusion = page.getByRole('region', { name: t('eval-results.conclusion') });
  await expect(conclusion).toContainText(
    compared('Base only', 'With Team', t('finding.breaks', { sides: 1, broke: 1 })),
  );
  await expect(page.getByText(t('take.missed', { messages: 1, owner: 'memo' }))).toBeVisible();
  await expect(page.getByText('p = ').or(page.getByText(t('eval-results.precision')))).toHaveCount(
    0,
  );
  await page.getByRole('combobox', { name: t('eval-results.compare.after'), exact: true }).click();
  await page.getByRole('option', { name: 'Base only' }).click();
  await expect(conclusion).toContainText(
    compared('With Team', 'Base only', t('finding.fixes', { sides: 1, fixed: 1 })),
  );
  await button(page, t('eval-results.compare.end')).click();
  await button(page, t('results.details', { hasRates: 'true' })).click();
  await expect(
    page.getByText(like('run-comparison', { after: '50%', before: '100%', exceedsNoise: 'false' })),
  ).toBeVisible();
  await button(page, t('count.broke', { cases: 1 })).click();
  const grid = page.getByRole('table', { name: t('eval-results.grid') });
  await expect(grid.getByRole('row')).toHaveCount(2);
  await expectAccessible(page);
  await grid
    .getByRole('button', { name: inSequence(t('verdict.fail'), t('eval-results.change.broke')) })
    .click();
  await expect(page.getByRole('dialog')).toContainText(t('eval-results.trial.loaded-none'));
  await expect(page.getByRole('dialog')).toContainText('Here you are.');
  await page.keyboard.press('Escape');

  await button(page, t('eval-results.export')).click();
  const [report] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: t('eval-results.export.html') }).click(),
  ]);
  expect(readFileSync(await report.path(), 'utf8')).toContain(
    t('facts', { first: t('count.broke', { cases: 1 }), second: t('count.fixed', { cases: 0 }) }),
  );

  writeFiles(app.home, { 'Team/memo/SKILL.md': skillText('memo', REWRITTEN) });
  await expect(
    page.getByText(t('run-outdated.skill', { name: 'memo', stack: 'With Team' })),
  ).toBeVisible();
  await grid.getByRole('button', { name: t('eval-results.change.broke') }).click();
  await button(page, t('eval-results.trial.open')).click();
  await expect(page.getByRole('link', { name: 'write up the minutes' })).toHaveAttribute(
    'aria-current',
    'page',
  );
});

test('cases are imported, drafted and written, and an override is tested on them @extra', async ({
  app,
}) => {
  const page = await app.launch({
    layers,
    prepare: (foundation) =>
      prepare(foundation, mock).then(() => foundation.stacks.activate('team')),
    route: { screen: 'tests', skill: 'memo' },
  });
  await button(page, t('eval-cases.import')).click();
  await page
    .getByLabel(t('eval-cases.import.paste'))
    .fill('minutes, please\tyes\norder lunch\tperhaps');
  await expect(page.getByText(like('case-fault.answer', { row: 2 }))).toBeVisible();
  await page.getByLabel(t('eval-cases.import.paste')).fill('minutes, please\tyes\norder lunch\tno');
  await button(page, t('eval-cases.add-some', { count: 2 })).click();
  await button(page, t('eval-cases.draft')).click();
  await button(page, t('eval-cases.draft.start')).click();
  await button(page, t('eval-cases.add-some', { count: 2 })).click();
  await expect(page.getByRole('table').getByText(t('evals.model-written'))).toHaveCount(2);

  await page.getByText(t('evals.tab.tasks', { count: 0 })).click();
  await button(page, t('eval-cases.task.add')).click();
  await page.getByLabel(t('eval-cases.task.message')).fill('minutes of the board');
  await page.getByLabel(t('eval-cases.task.expectations')).fill('Names who decides');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+k');
  await page.evaluate('history.back()');
  await expect(page.getByText(t('shell.typing-kept'))).toBeVisible();
  await expect(page.getByLabel(t('shell.palette.search'))).toHaveCount(0);
  const mayUnload = `dispatchEvent(new Event('beforeunload', { cancelable: true }))`;
  expect(await page.evaluate(mayUnload)).toBe(false);
  await button(page, t('common.save')).click();

  await button(page, t('eval-cases.against', { layer: 'Base' })).click();
  await expect(page.getByText(like('run-estimate', { cases: 5, trials: 30 }))).toBeVisible();
  await button(page, t('evals.run.start')).click();
  await expect(button(page, t('count.broke', { cases: 2 }))).toBeVisible();
  await page
    .getByRole('row', { name: /minutes of the board/ })
    .getByRole('button')
    .first()
    .click();
  await expect(
    page.getByText(t('eval-results.trial.judged', { evidence: 'Nobody is named.' })),
  ).toBeVisible();
});

test('two outputs are reviewed blind, by keyboard and in two sittings @extra', async ({ app }) => {
  const evals = ['minutes of the board', 'minutes of the club'].map((prompt, id) => ({
    id,
    prompt,
    assertions: ['Names who decides'],
  }));
  const page = await app.launch({
    layers: {
      ...layers,
      Base: { ...layers.Base, 'memo/evals/evals.json': JSON.stringify({ evals }) },
    },
    prepare: (foundation) =>
      prepare(foundation, mock).then(() => foundation.stacks.activate('team')),
    route: { screen: 'tests', skill: 'memo', againstOverridden: true },
  });
  await button(page, t('evals.run.start')).click();
  await button(page, t('eval-results.review.start')).click();
  const dialog = page.getByRole('dialog');
  const pair = (place: number) => t('eval-results.review.place', { place, pairs: 6 });
  const press = async (key: string, place: string) => {
    await expect(
      dialog.getByRole('region', { name: t('eval-results.review.right') }),
    ).toBeVisible();
    await page.keyboard.press(key);
    await expect(dialog.getByText(place)).toBeVisible();
  };
  await press('n', pair(1));
  await page.keyboard.type('1 too terse\n');
  await expect(dialog).not.toContainText(/With Team|Base|mock/);
  await expectAccessible(page);
  await press('1', pair(2));
  await press(
    'ArrowLeft',
    t('eval-results.review.your-pick', { result: t('eval-results.review.left') }),
  );
  await press('t', pair(2));

  await page.reload();
  await button(page, t('eval-results.review.continue')).click();
  await press('2', pair(3));
  await button(page, t('eval-results.review.finish')).click();
  await button(page, t('eval-results.review.reveal')).click();
  const review = page.getByRole('region', { name: t('review.heading') });
  await expect(review).toContainText(
    like('review.tally', { pairs: 2, tasks: 2, firstWins: 1, secondWins: 0, ties: 1 }),
  );
  await expect(review.getByRole('row', { name: /board/ })).toContainText(
    inSequence(t('review.tie'), '1 too terse'),
  );
  await expect(review).toContainText(like('eval-results.review.offer', { pairs: 4 }));
});

test('the description of a read-only skill is improved in a copy @extra', async ({ app }) => {
  const { Base } = withCases(
    ['minutes, please', 'minutes of the review'],
    ['order lunch', 'book a room'],
  );
  const page = await app.launch({
    layers: { Base: { ...Base, ...layers.Team }, Team: {} },
    async prepare(foundation) {
      await prepare(foundation, mock);
      foundation.stacks.activate('team');
      const team = foundation.stacks.active();
      foundation.stacks.save({
        ...team,
        layers: team.layers.map((layer) => ({ ...layer, readOnly: layer.name === 'Base' })),
      });
    },
    route: { screen: 'tests', skill: 'memo' },
  });
  await button(page, t('evals.improve')).click();
  await expect(button(page, t('evals.improve.start'))).toBeDisabled();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: t('curation.customise-open') })
    .click();
  await button(page, t('curation.customise')).click();
  await button(page, t('evals.improve.start')).click();
  await expect(
    page.getByText(like('improvement.best', { name: t('setup.rewrite', { number: 1 }) })),
  ).toBeVisible();
  await expect(page.locator('ins').first()).toContainText('Writes minutes');
  await button(page, t('eval-results.description.use')).click();
  await expect
    .poll(() => readFileSync(join(app.home, 'Team/memo/SKILL.md'), 'utf8'))
    .toBe(skillText('memo', REWRITTEN));
  await expect(page.getByRole('table', { name: t('eval-results.descriptions') })).toContainText(
    t('eval-results.description.applied'),
  );
  await expect(button(page, t('eval-results.description.use'))).toBeHidden();
});

test("another tool's cases are shown and edited, and task messages become cases @extra", async ({
  app,
}) => {
  const page = await app.launch({
    layers: {
      Kit: {
        'skills/memo/SKILL.md': skillText('memo', GOOD),
        'skills/report/SKILL.md': skillText('report'),
        'skills/agenda/SKILL.md': skillText('agenda'),
        'skills/agenda/evals/cases.md': 'Should trigger: plan the meeting',
        'skills/memo/evals/evals.json': JSON.stringify({
          evals: [
            { prompt: 'Turn the notes into minutes', unexpected_behavior: ['Invents a name'] },
          ],
        }),
        'evals/memo.yaml':
          'should_trigger:\n  - take the minutes\nshould_not_trigger:\n  - query: sum up the quarter\n    expected_skill: report\n',
        'evals/board/prompt.md': 'minutes for the board',
        'evals/board/graders/fires.md': '---\ntype: tool_used\ntool: Skill\ninput_match: memo\n---',
        'evals/board/graders/web.md': '---\ntype: tool_used\ntool: WebSearch\n---',
        'skills/memo/evals/trigger-notes.txt': 'Should trigger: minutes',
      },
    },
    route: { screen: 'tests', skill: 'memo' },
  });
  await expect(page.getByText(t('eval-cases.row.meant-for', { skill: 'report' }))).toBeVisible();
  await expect(
    page.getByText(like('case-skip', { file: 'evals/trigger-notes.txt' })),
  ).toBeVisible();
  await expect(
    page.getByRole('link', { name: `agenda ${t('evals.skill-skipped')}` }),
  ).toBeVisible();
  await expect(button(page, t('eval-cases.row.remove', { number: 3 }))).toBeDisabled();
  await expectAccessible(page);

  await button(page, t('eval-cases.from-tasks')).click();
  await button(page, t('eval-cases.add-some', { count: 1 })).click();
  await expect(page.getByLabel(t('eval-cases.row.message', { number: 2 }))).toHaveValue(
    'Turn the notes into minutes',
  );
  await expect(button(page, t('eval-cases.from-tasks'))).toBeHidden();
  expect(readFileSync(join(app.home, 'Kit/evals/memo.yaml'), 'utf8')).toContain(
    '  - take the minutes\n  - Turn the notes into minutes\n',
  );

  await page.getByText(t('evals.tab.tasks', { count: 1 })).click();
  await expect(page.getByText(t('judged.unwanted', { text: 'Invents a name' }))).toBeVisible();
  await expect(
    page.getByText(like('case-skip.task')).filter({ hasText: '../../evals/board' }),
  ).toBeVisible();
});
