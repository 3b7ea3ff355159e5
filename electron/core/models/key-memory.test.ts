import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isolatedEnvironment } from '../../../testing/environment.ts';
import { testPlayground } from '../../../testing/test-playground.ts';
import { createCore } from '../create-core.ts';
import { withoutKeys } from './endpoint.ts';

const SAVED = 'made-up-saved-0123';
const FROM_VARIABLE = 'made.up/variable_4567';

test.each(['lm-studio', 'not-needed', 'sk-no-key-required', 'token-abc123', 'YOUR_API_KEY'])(
  'the placeholder %s is neither masked nor a reason to refuse an export',
  async (key) => {
    const { chats, say } = await testPlayground(undefined, { OPENAI_COMPATIBLE_API_KEY: key });
    const path = `/opt/${key}/models`;
    expect(withoutKeys(path, [key])).toBe(path);
    expect(await chats.export((await say(`See ${path}`, ['Yes'])).chat, 'json')).toContain(path);
  },
);

test('after a restart with no keychain, a chat that holds a key is still not exported', async () => {
  const { core, say } = await testPlayground(undefined, { OPENAI_API_KEY: FROM_VARIABLE });
  const neverSaved = `sk-proj-${'a1B2c3D4e5F6g7H8i9J0'.repeat(2)}`;
  const holding = [];
  for (const key of [SAVED, FROM_VARIABLE, neverSaved])
    holding.push((await say(`My key is\n${key}.`, ['Oh'])).chat);
  const harmless = (await say(`Set it to sk-ant-api03-${'x'.repeat(40)}`, ['Yes'])).chat;
  await core.models.connections.save({ provider: 'deepseek', key: SAVED });

  const restarted = createCore({ host: core.host, env: isolatedEnvironment(core.homeFolder) });
  onTestFinished(() => restarted.close());
  expect(restarted.models.knownKeys()).toEqual([]);
  for (const format of ['json', 'markdown'] as const) {
    for (const chat of holding)
      await expect(restarted.playground.export(chat, format)).rejects.toMatchObject({
        code: 'holds-key',
      });
    expect(await restarted.playground.export(harmless, format)).toContain('Set it to');
  }
  expect(readFileSync(join(core.dataFolder, 'settings.json'), 'utf8')).not.toMatch(/made.up/);
});
