import { createRouterClient } from '@orpc/server';
import { expect } from 'vitest';
import { router } from '../electron/core/api/router.ts';
import type { Core } from '../electron/core/create-core.ts';

/** The router as another program calls it. */
export function apiOf(core: Core) {
  return createRouterClient(router, { context: { core } });
}

export type Api = ReturnType<typeof apiOf>;

/** A chat as the first update of its stream gives it. */
export async function readChat(api: Api, chat: string) {
  for await (const [update] of await api.chats.follow({ chat })) {
    if (update?.kind === 'whole') return update.chat;
    break;
  }
  throw new Error('The stream did not start with the whole chat.');
}

/** A chat, once all of its turns have ended. */
export async function settledChat(api: Api, chat: string) {
  const isRunning = async () => (await readChat(api, chat)).turns.some(({ running }) => running);
  await expect.poll(isRunning, { interval: 5 }).toBe(false);
  return readChat(api, chat);
}

/** A test run's status, once it has stopped. */
export async function settledRun(api: Api, id: string) {
  const state = async () => (await api.evals.status({ id })).state;
  await expect.poll(state, { interval: 5 }).not.toBe('running');
  return api.evals.status({ id });
}
