import { expect, onTestFinished } from 'vitest';
import type { ChatColumn, ChatSetup } from '../shared/playground/chat.ts';
import { openApproval } from '../shared/turns/turn-view.ts';
import { skillText, type Files } from './folders.ts';
import { startMockModel, type MockScript } from './mock-model.ts';
import { testCore } from './test-core.ts';

/** A real core whose chats talk to a mock model. */
export async function testPlayground(
  layers: Record<string, Files> = { Base: { 'memo/SKILL.md': skillText('memo') } },
  variables: Record<string, string> = {},
) {
  const made = testCore(layers, variables);
  const chats = made.core.playground;
  const mock = await startMockModel();
  onTestFinished(() => mock.close());

  const column = (id: string, change: Partial<ChatColumn> = {}): ChatColumn => ({
    id,
    model: mock.model,
    library: { kind: 'stack', id: null },
    format: null,
    ...change,
  });
  const setupWith = (change: Partial<ChatSetup> = {}): ChatSetup => ({
    columns: [column('a')],
    workspace: null,
    drafts: [],
    temporary: [],
    ...change,
  });

  async function settled(chat: string) {
    await expect
      .poll(() => chats.read(chat).turns.some(({ running }) => running), { interval: 5 })
      .toBe(false);
    const { turns } = chats.read(chat);
    return { chat, turns, last: turns.at(-1)! };
  }

  async function question(chat: string) {
    const open = () => openApproval(chats.read(chat).turns.at(-1)!.events);
    await expect.poll(open, { interval: 5 }).toBeDefined();
    return open()!.request;
  }

  /** Sends a message, and returns while the turn is running. */
  function start(
    message: string,
    script: MockScript,
    { chat, files, ...setup }: Partial<ChatSetup> & { chat?: string; files?: File[] } = {},
  ) {
    mock.script(script);
    return chats.send({ chat, message, files, setup: setupWith(setup) });
  }
  const say = async (...given: Parameters<typeof start>) => settled(await start(...given));

  return { ...made, chats, mock, column, setupWith, start, say, settled, question };
}
