import { z } from 'zod';
import { errorMessage, userError } from '../../../shared/errors.ts';
import type { Settings } from './settings.ts';

interface Entry {
  getPassword(): Promise<string | null | undefined>;
  setPassword(secret: string): Promise<void>;
  deleteCredential(): Promise<boolean>;
}

/** Where a secret is kept: for good, or in memory because the system has no keychain. */
export type SecretStorage = 'keychain' | 'this-run';

export interface Keychain {
  get(account: string): Promise<string | null>;
  set(account: string, secret: string): Promise<SecretStorage>;
  remove(account: string): Promise<void>;
  /** Undoes a removal of this run. */
  restore(account: string): Promise<void>;
  accounts(): string[];
  /** The secret if this run has already had it, without opening the keychain. */
  peek(account: string): string | undefined;
  /** Null when there is no such secret. It does not open the keychain, which may ask the user. */
  keeping(account: string): SecretStorage | null;
  isAvailable(): Promise<boolean>;
}

const indexSchema = z.object({ accounts: z.array(z.string()).default([]) });

async function systemEntry(account: string): Promise<Entry> {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Left to choose, Linux falls back on the kernel's keyring, which forgets at the next restart.
  return new AsyncEntry('Skillstack', account, { linux: { store: 'secret-service' } });
}

function locked(cause: unknown): never {
  throw userError('keychain-locked', { reason: errorMessage(cause) }, cause);
}

export function createKeychain(
  { env, settings }: { env: NodeJS.ProcessEnv; settings: Settings },
  openEntry: (account: string) => Promise<Entry> = systemEntry,
): Keychain {
  const enabled = env.SKILLSTACK_KEYCHAIN !== 'off';
  const index = settings.section('keychain', indexSchema);
  const removed = new Map<string, string>();
  const inMemory = new Map<string, { secret: string; keeping: SecretStorage }>();

  const isStored = (account: string): boolean => enabled && index.get().accounts.includes(account);
  const list = (account: string, isListed: boolean): void =>
    void index.update(({ accounts }) => ({
      accounts: [...accounts.filter((other) => other !== account), ...(isListed ? [account] : [])],
    }));
  const works = async (
    account: string,
    use: (entry: Entry) => Promise<unknown>,
  ): Promise<boolean> =>
    enabled &&
    openEntry(account)
      .then(use)
      .then(
        () => true,
        () => false,
      );

  async function get(account: string): Promise<string | null> {
    if (!inMemory.has(account) && isStored(account)) {
      const secret = await openEntry(account)
        .then((entry) => entry.getPassword())
        .catch(locked);
      if (secret) inMemory.set(account, { secret, keeping: 'keychain' });
    }
    return inMemory.get(account)?.secret ?? null;
  }

  async function set(account: string, secret: string): Promise<SecretStorage> {
    const stored = await works(account, (entry) => entry.setPassword(secret));
    const keeping = stored ? 'keychain' : 'this-run';
    inMemory.set(account, { secret, keeping });
    // When it was not stored, an older secret must not come back at the next start.
    if (stored !== isStored(account)) list(account, stored);
    return keeping;
  }

  return {
    get,
    set,
    async remove(account) {
      const secret = await get(account);
      if (secret !== null) removed.set(account, secret);
      if (isStored(account)) {
        await openEntry(account)
          .then((entry) => entry.deleteCredential())
          .catch(locked);
        list(account, false);
      }
      inMemory.delete(account);
    },
    async restore(account) {
      const secret = removed.get(account);
      if (secret !== undefined) await set(account, secret);
    },
    accounts: () => [...new Set([...inMemory.keys(), ...index.get().accounts.filter(isStored)])],
    peek: (account) => inMemory.get(account)?.secret,
    keeping: (account) => inMemory.get(account)?.keeping ?? (isStored(account) ? 'keychain' : null),
    isAvailable: () => works('availability-check', (entry) => entry.getPassword()),
  };
}
