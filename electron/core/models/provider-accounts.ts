import type { ModelSettings } from '../../../shared/models/model-settings.ts';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '../../../shared/models/providers.ts';
import type { Keychain, SecretStorage, SettingsSection } from '../storage/index.ts';
import { cleanBaseUrl, cleanKey, isRealKey, type Connection } from './connection.ts';
import { ModelError } from './model-error.ts';

export interface ProviderState {
  provider: ProviderId;
  /** The user's own, or empty for the usual one. */
  baseUrl: string;
  key: { from: SecretStorage } | { from: 'environment'; variable: string } | null;
  /** It has what a request needs. Whether it answers is for the connection test to say. */
  ready: boolean;
}

export interface ProviderChange {
  provider: ProviderId;
  /** Empty goes back to the usual address. */
  baseUrl?: string | undefined;
  key?: string | undefined;
}

export interface ProviderAccounts {
  states(): ProviderState[];
  save(change: ProviderChange): Promise<void>;
  removeKey(provider: ProviderId): Promise<void>;
  restoreKey(provider: ProviderId): Promise<void>;
  connect(target: { provider: ProviderId; baseUrl?: string | undefined }): Promise<Connection>;
  /** For keeping them from scripts. */
  holdsKey(text: string): Promise<boolean>;
  /** Those in the environment and those used in this run, for masking. */
  knownKeys(): string[];
}

const ACCOUNT_PREFIX = 'model:';

/** A key is saved for one server, so that another base URL never gets it. */
function account(provider: ProviderId, baseUrl: string | null): string {
  return `${ACCOUNT_PREFIX}${provider}:${URL.parse(baseUrl ?? '')?.origin ?? ''}`;
}

export function createProviderAccounts(
  env: NodeJS.ProcessEnv,
  settings: SettingsSection<ModelSettings>,
  keychain: Keychain,
): ProviderAccounts {
  const keyVariable = (provider: ProviderId): string | undefined =>
    PROVIDERS[provider].keyVariables.find((name) => env[name]?.trim());
  const savedUrl = (provider: ProviderId): string | null =>
    settings.get().baseUrls[provider] || PROVIDERS[provider].baseUrl;

  const savedAccount = (provider: ProviderId): string => account(provider, savedUrl(provider));

  function baseUrlFor(provider: ProviderId, given?: string): string {
    const typed = given || savedUrl(provider);
    if (typed !== null) return cleanBaseUrl(provider, typed);
    throw new ModelError(
      'base-url-missing',
      'An OpenAI-compatible server needs a base URL.',
      'Give it in Settings, under Models, or with --base-url.',
    );
  }

  function state(provider: ProviderId): ProviderState {
    const keeping = keychain.keeping(savedAccount(provider));
    const variable = keyVariable(provider);
    const key = keeping
      ? { from: keeping }
      : variable
        ? ({ from: 'environment', variable } as const)
        : null;
    const ready = savedUrl(provider) !== null && (key !== null || !PROVIDERS[provider].needsKey);
    return { provider, baseUrl: settings.get().baseUrls[provider] ?? '', key, ready };
  }

  async function keyFor(provider: ProviderId, baseUrl: string): Promise<string | null> {
    const saved = await keychain.get(account(provider, baseUrl));
    const variable = keyVariable(provider);
    return saved ?? (variable ? cleanKey(env[variable] ?? '') : null);
  }

  const keyAccounts = (): string[] =>
    keychain.accounts().filter((name) => name.startsWith(ACCOUNT_PREFIX));

  function knownKeys(): string[] {
    const inEnvironment = PROVIDER_IDS.flatMap((provider) =>
      PROVIDERS[provider].keyVariables.map((name) => env[name]?.trim()),
    );
    return [...keyAccounts().map((name) => keychain.peek(name)), ...inEnvironment].filter(
      isRealKey,
    );
  }

  return {
    states: () => PROVIDER_IDS.map(state),

    async save({ provider, baseUrl, key }) {
      const cleaned = key === undefined ? key : cleanKey(key);
      if (baseUrl !== undefined) {
        settings.update({
          baseUrls: {
            ...settings.get().baseUrls,
            [provider]: baseUrl.trim() && cleanBaseUrl(provider, baseUrl),
          },
        });
      }
      if (cleaned !== undefined)
        await keychain.set(account(provider, baseUrlFor(provider)), cleaned);
    },
    removeKey: (provider) => keychain.remove(savedAccount(provider)),
    restoreKey: (provider) => keychain.restore(savedAccount(provider)),

    async connect({ provider, baseUrl: given }) {
      const { label, needsKey, keyVariables } = PROVIDERS[provider];
      const baseUrl = baseUrlFor(provider, given);
      const key = await keyFor(provider, baseUrl);
      if (needsKey && key === null) {
        throw new ModelError(
          'key-missing',
          `There is no API key for ${label}${given ? ` at ${baseUrl}` : ''}.`,
          `Enter one in Settings, under Models, or set ${keyVariables[0]}.`,
        );
      }
      return { provider, baseUrl, key, timeoutMs: settings.get().patienceSeconds * 1000 };
    },

    knownKeys,
    async holdsKey(text) {
      await Promise.all(keyAccounts().map((name) => keychain.get(name)));
      return knownKeys().some((key) => text.includes(key));
    },
  };
}
