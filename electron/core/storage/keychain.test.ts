import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { createKeychain } from './keychain.ts';
import { createSettings } from './settings.ts';

/** A test must not touch the developer's own keychain, so this stands in for the system's. */
function computer() {
  const settings = createSettings(temporaryFolder(), () => undefined);
  const system = { secrets: new Map<string, string>(), locked: false, opened: 0 };
  async function openEntry(account: string) {
    system.opened++;
    if (system.locked) throw new Error('locked');
    return {
      getPassword: async () => system.secrets.get(account),
      setPassword: async (secret: string) => void system.secrets.set(account, secret),
      deleteCredential: async () => system.secrets.delete(account),
    };
  }
  return { system, start: (env = {}) => createKeychain({ env, settings }, openEntry) };
}

test('a secret outlasts a restart, and a removal can be undone', async () => {
  const { system, start } = computer();
  expect(await start().get('a')).toBeNull();
  expect(system.opened).toBe(0);
  expect(await start().set('a', 'made-up')).toBe('keychain');

  const keychain = start();
  await keychain.remove('a');
  expect([await keychain.get('a'), keychain.keeping('a'), system.secrets.size]).toEqual([
    null,
    null,
    0,
  ]);
  await keychain.restore('a');
  expect(await start().get('a')).toBe('made-up');
});

test('with no keychain a secret lasts for the run, and the one that it replaced stays gone', async () => {
  const { system, start } = computer();
  await start().set('a', 'old');
  system.locked = true;
  const keychain = start();
  await expect(keychain.get('a')).rejects.toMatchObject({ code: 'keychain-locked' });
  expect([
    await keychain.isAvailable(),
    await keychain.set('a', 'new'),
    await keychain.get('a'),
  ]).toEqual([false, 'this-run', 'new']);
  system.locked = false;
  expect(await start().get('a')).toBeNull();
});

test('SKILLSTACK_KEYCHAIN=off never opens it', async () => {
  const { system, start } = computer();
  const keychain = start({ SKILLSTACK_KEYCHAIN: 'off' });
  expect([await keychain.set('a', 'made-up'), await keychain.isAvailable(), system.opened]).toEqual(
    ['this-run', false, 0],
  );
});
