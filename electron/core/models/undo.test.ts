import { expect, onTestFinished, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { apiOf } from '../../../testing/test-api.ts';
import { testCore } from '../../../testing/test-core.ts';
import { createCore } from '../create-core.ts';

const provider = 'openai';
const KEY = 'made-up-key-0123456789';

test('a removed model comes back in its place, with its prices, but not over a later default', async () => {
  const { core } = testCore();
  const { models } = apiOf(core);
  const [first, second] = [
    { provider, id: 'first' },
    { provider, id: 'second' },
  ] as const;
  await models.addModel({ ...first, inputPrice: 1 });
  await models.addModel(second);
  await models.setDefault(first);
  const before = await models.settings();

  await core.operations.undo((await models.removeModel(first)).undo);
  expect(await models.settings()).toEqual(before);

  const { undo } = await models.removeModel(first);
  await models.setDefault(second);
  await core.operations.undo(undo);
  expect(await models.settings()).toEqual({ ...before, defaultModel: second });
});

test('a removed key comes back, but not over a later one, and never enters data.db', async () => {
  const { core } = testCore();
  const { models } = apiOf(core);
  await models.saveProvider({ provider, key: KEY });
  await core.operations.undo((await models.removeKey(provider)).undo);
  expect(core.models.knownKeys()).toEqual([KEY]);

  const { undo } = await models.removeKey(provider);
  await models.saveProvider({ provider, key: `${KEY}-newer` });
  await expect(core.operations.undo(undo)).rejects.toThrow('has had another key since');
  expect(core.models.knownKeys()).toEqual([`${KEY}-newer`]);
  expect(core.database().serialize().includes(KEY)).toBe(false);
});

test('after a restart, Undo says that a key is gone, and brings back the rest', async () => {
  const { core, env } = testCore();
  const { models } = apiOf(core);
  await models.saveProvider({ provider, key: KEY });
  await models.saveProvider({ provider: 'google', name: 'Work', key: KEY });
  const key = await models.removeKey(provider);
  const connection = await models.removeConnection('google');

  const restarted = createCore({ env, host: core.host });
  onTestFinished(() => restarted.close());
  await expect(restarted.operations.undo(key.undo)).rejects.toThrow('cannot be brought back');
  expect(inEnglish(await restarted.operations.undo(connection.undo)).leftAlone).toEqual([
    expect.stringContaining('The key for Work cannot be brought back'),
  ]);
  expect(restarted.models.connections.state({ provider: 'google' })).toMatchObject({
    name: 'Work',
    key: null,
  });
});
