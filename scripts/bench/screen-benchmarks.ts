import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { goTo } from '../../e2e/app.ts';
import type { ChatSetup } from '../../shared/playground/chat.ts';
import { writeFiles } from '../../testing/folders.ts';
import { startMockModel, type MockModel } from '../../testing/mock-model.ts';
import type { Bench, Row } from './benchmark.ts';
import { generatedSkill, skillName } from './generate-library.ts';
import { startMockProcess } from './mock-process.ts';
import {
  apiDelayRows,
  apiDelays,
  delayRows,
  environmentWith,
  frameGaps,
  libraryEnvironment,
  withSettledApp,
} from './running-app.ts';
import { readEstimate, type RunRequest } from './trials.ts';

const CHAT_MESSAGES = 500;
const ANSWER = `Here is the **plan**:\n\n${'- Check the `ledger` against the budget, and note each gap.\n'.repeat(6)}`;
const LAST_WORD = 'Finished.';

export async function benchTyping(bench: Bench): Promise<Row[]> {
  const file = join(skillName(0), 'SKILL.md');
  const layer = writeFiles(bench.newFolder(), { [file]: generatedSkill(0, 300_000) });
  const env = await environmentWith(bench, [...(await bench.library(bench.size)).layers, layer]);
  return withSettledApp(bench, env, async ({ page }) => {
    await goTo(page, { screen: 'editor', path: join(layer, file) });
    await page.locator('.view-line', { hasText: 'Step 1' }).first().click();
    await setTimeout(2000);
    // The pauses let the checks and the preview start, as they do while a person thinks.
    for (let phrase = 0; phrase < 6; phrase++) {
      await page.keyboard.type(' and then some more', { delay: 90 });
      await setTimeout(200 + 150 * phrase);
    }
    await page.locator('.view-line', { hasText: 'some more' }).first().waitFor();
    return delayRows(
      'Key to screen in a 300 KB SKILL.md',
      await page.evaluate<number[]>('probe.keyDelays'),
    );
  });
}

/** The mock sends a whole answer at once. This sends one at a quick model's 100 words a second. */
async function startPacedModel(): Promise<Pick<MockModel, 'model' | 'close'>> {
  const words = `${ANSWER.repeat(6)}\n${LAST_WORD}`.match(/\S+\s*/g) ?? [];
  const event = (choice: object): string =>
    `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`;
  const server = createServer((request, response) => {
    request.resume();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const left = [...words];
    const timer = setInterval(() => {
      if (left.length > 0) return void response.write(event({ delta: { content: left.shift() } }));
      clearInterval(timer);
      response.end(event({ delta: {}, finish_reason: 'stop' }));
    }, 10);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  return {
    model: { provider: 'openai-compatible', id: 'mock', baseUrl: `http://127.0.0.1:${port}/v1` },
    close: async () => server.close().closeAllConnections(),
  };
}

export function chatWith({ model }: Pick<MockModel, 'model'>): ChatSetup {
  const column = { id: 'a', model, library: { kind: 'stack', id: null }, format: null } as const;
  return { columns: [column], workspace: null, drafts: [], temporary: [] };
}

/** The library is small here, since filling the chat takes 250 turns. */
export async function benchStreaming(bench: Bench): Promise<Row[]> {
  const [quick, paced] = [await startMockModel(() => ANSWER), await startPacedModel()];
  const rows = withSettledApp(bench, await libraryEnvironment(bench, 10), async (app) => {
    const { api, page } = app;
    let chat = '';
    for (let turn = 0; turn < CHAT_MESSAGES / 2; turn++) {
      chat = await api.chats.send({
        chat: chat || undefined,
        setup: chatWith(quick),
        message: `Question ${turn}`,
      });
      while ((await api.chats.list({})).chats[0]?.activity) await setTimeout(5);
    }
    await goTo(page, { screen: 'playground', chat });
    await page
      .getByText(`Question ${CHAT_MESSAGES / 2 - 1}`)
      .first()
      .waitFor();
    await setTimeout(1000);
    const gaps = await frameGaps(app, async () => {
      await api.chats.send({ chat, setup: chatWith(paced), message: 'One more' });
      // Playwright's own search for text would slow the page.
      const conversation = `document.querySelector('[aria-label="Conversation"]')`;
      while (!(await page.evaluate(`${conversation}.textContent.includes('${LAST_WORD}')`))) {
        if (Date.now() - app.startedAt > 300_000) throw new Error('The answer never arrived.');
        await setTimeout(250);
      }
    });
    return delayRows(
      `Frame while streaming into a chat of ${CHAT_MESSAGES} messages (10 skills)`,
      gaps,
    );
  });
  return rows.finally(() => Promise.all([quick.close(), paced.close()]));
}

export async function benchTestRun(bench: Bench): Promise<Row[]> {
  const mock = await startMockProcess(skillName(0), 100);
  const triggers = Array.from({ length: 20 }, (_, index) => ({
    query: `Request ${index}`,
    shouldTrigger: true,
    modelWritten: false,
  }));
  const rows = withSettledApp(bench, await libraryEnvironment(bench), async (app) => {
    const { api, page } = app;
    const { active } = await api.stacks.list();
    await goTo(page, { screen: 'tests' });
    await setTimeout(1000);
    async function runTests(): Promise<void> {
      const request: RunRequest = {
        skills: [skillName(0)],
        triggers,
        stacks: [active],
        models: [mock.model],
        repeats: 3,
      };
      await readEstimate(api, request);
      const id = await api.evals.start(request);
      await goTo(page, { screen: 'tests', run: id });
      while ((await api.evals.status({ id })).state === 'running') await setTimeout(250);
      if ((await mock.requestCount()) < triggers.length * 3)
        throw new Error('Some trials did not run.');
    }
    const run = runTests();
    const [delays, gaps] = await Promise.all([apiDelays(app, run), frameGaps(app, () => run)]);
    return [
      ...apiDelayRows('API answer during a test run', delays),
      ...delayRows('Frame during a test run', gaps),
    ];
  });
  return rows.finally(() => mock.close());
}
