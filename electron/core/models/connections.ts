import { failure, userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import {
  connectionId,
  connectionName,
  connectionOf,
  isOnConnection,
  type ConnectionNames,
  type ConnectionRef,
} from '../../../shared/models/connections.ts';
import { hasConnection, KEYWORD } from '../../../shared/models/model-choice.ts';
import type { ModelSettings, SavedConnection } from '../../../shared/models/model-settings.ts';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '../../../shared/models/providers.ts';
import type { Keychain, SecretStorage, SettingsSection } from '../storage/index.ts';
import { cleanBaseUrl, cleanKey, isRealKey, type Endpoint } from './endpoint.ts';
import { ModelError } from './model-error.ts';

export interface ConnectionState extends ConnectionRef {
  id: string;
  name: string;
  /** The user's own, or empty for the usual one. */
  baseUrl: string;
  key: { from: SecretStorage } | { from: 'environment'; variable: string } | null;
  /** It has what a request needs. Whether it answers is for the connection test to say. */
  ready: boolean;
}

export interface ConnectionChange extends ConnectionRef {
  /** Empty goes back to the usual name, or the usual address. */
  name?: string | undefined;
  baseUrl?: string | undefined;
  key?: string | undefined;
}

export interface Connections {
  state(ref: ConnectionRef): ConnectionState;
  /** Those that the user has added, or that have a key or a model. */
  list(): ConnectionState[];
  names(): ConnectionNames;
  /** Takes the provider's first connection if that is not in use, and else makes another. */
  add(provider: ProviderId): ConnectionState;
  save(change: ConnectionChange): Promise<void>;
  /** With its keys and its models. `restore` brings them back, until the app quits. */
  remove(ref: ConnectionRef): Promise<void>;
  restore(ref: ConnectionRef): Promise<void>;
  removeKey(ref: ConnectionRef): Promise<void>;
  restoreKey(ref: ConnectionRef): Promise<void>;
  endpoint(
    target: ConnectionRef & { baseUrl?: string | undefined },
  ): Promise<Omit<Endpoint, 'fetch'>>;
  /** For keeping them from scripts. */
  holdsKey(text: string): Promise<boolean>;
  /** Those in the environment and those used in this run, for masking. */
  knownKeys(): string[];
}

const ACCOUNT_PREFIX = 'model:';

/** A key is saved for one connection and one server, so that another base URL never gets it. */
function account(ref: ConnectionRef, baseUrl: string | null): string {
  return `${ACCOUNT_PREFIX}${connectionId(ref)}:${URL.parse(baseUrl ?? '')?.origin ?? ''}`;
}

export function createConnections(
  env: NodeJS.ProcessEnv,
  settings: SettingsSection<ModelSettings>,
  keychain: Keychain,
  announce: () => void,
): Connections {
  const removed = new Map<string, { before: ModelSettings; accounts: string[] }>();

  function find(ref: ConnectionRef): SavedConnection {
    const saved = settings.get().connections.find(isOnConnection(ref));
    if (saved) return saved;
    if (ref.connection === undefined) return { provider: ref.provider, name: '', baseUrl: '' };
    throw new ModelError(failure('connection-not-found', { id: connectionId(ref) }));
  }

  function names(): ConnectionNames {
    const named = settings.get().connections.filter(({ name }) => name !== '');
    return Object.fromEntries(named.map((saved) => [connectionId(saved), saved.name]));
  }

  /** A variable's key is the first connection's alone: another is another account or server. */
  const keyVariable = ({ provider, connection }: ConnectionRef): string | undefined =>
    connection ? undefined : PROVIDERS[provider].keyVariables.find((name) => env[name]?.trim());
  const savedUrl = (ref: ConnectionRef): string | null =>
    find(ref).baseUrl || PROVIDERS[ref.provider].baseUrl;
  const savedAccount = (ref: ConnectionRef): string => account(ref, savedUrl(ref));
  const accountsUnder = (prefix: string): string[] =>
    keychain.accounts().filter((name) => name.startsWith(prefix));

  function baseUrlFor(ref: ConnectionRef, given?: string): string {
    const saved = savedUrl(ref);
    const typed = given || saved;
    if (typed === null) throw new ModelError(failure('base-url-missing'));
    return cleanBaseUrl(ref.provider, typed);
  }

  function state(ref: ConnectionRef): ConnectionState {
    const keeping = keychain.keeping(savedAccount(ref));
    const variable = keyVariable(ref);
    const key = keeping
      ? { from: keeping }
      : variable
        ? ({ from: 'environment', variable } as const)
        : null;
    return {
      ...connectionOf(ref),
      id: connectionId(ref),
      name: connectionName(ref, names()),
      baseUrl: find(ref).baseUrl,
      key,
      ready: savedUrl(ref) !== null && (key !== null || !PROVIDERS[ref.provider].needsKey),
    };
  }

  /** Each provider's first connection, in use or not, with its others after it. */
  const everyConnection = (): ConnectionState[] =>
    PROVIDER_IDS.flatMap((provider) => [
      { provider },
      ...settings.get().connections.filter((one) => one.provider === provider && one.connection),
    ]).map(state);

  function isInUse(ref: ConnectionRef): boolean {
    const { connections, saved } = settings.get();
    return state(ref).key !== null || [...connections, ...saved].some(isOnConnection(ref));
  }

  const isNameTaken = (name: string, ref: ConnectionRef): boolean =>
    everyConnection().some(
      (other) => other.id !== connectionId(ref) && other.name.toLowerCase() === name.toLowerCase(),
    );

  function store(connection: SavedConnection, more?: Partial<ModelSettings>): void {
    const { connections } = settings.get();
    const index = connections.findIndex(isOnConnection(connection));
    settings.update({
      connections: index < 0 ? [...connections, connection] : connections.with(index, connection),
      ...more,
    });
  }

  function knownKeys(): string[] {
    const inEnvironment = PROVIDER_IDS.flatMap((provider) =>
      PROVIDERS[provider].keyVariables.map((name) => env[name]?.trim()),
    );
    const saved = accountsUnder(ACCOUNT_PREFIX).map((name) => keychain.peek(name));
    return [...saved, ...inEnvironment].filter(isRealKey);
  }

  return {
    state,
    names,
    knownKeys,
    list: () => everyConnection().filter(isInUse),

    add(provider) {
      if (!isInUse({ provider })) {
        store(find({ provider }));
        return state({ provider });
      }
      const { lastConnections } = settings.get();
      const ref = { provider, connection: (lastConnections[provider] ?? 1) + 1 };
      while (isNameTaken(connectionName(ref), ref)) ref.connection++;
      store(
        { ...ref, name: '', baseUrl: '' },
        { lastConnections: { ...lastConnections, [provider]: ref.connection } },
      );
      return state(ref);
    },

    async save({ name, baseUrl, key, ...ref }) {
      const cleaned = key === undefined ? key : cleanKey(key);
      const changed = { ...find(ref) };
      if (baseUrl !== undefined)
        changed.baseUrl = baseUrl.trim() && cleanBaseUrl(ref.provider, baseUrl);
      if (name !== undefined) {
        changed.name = name.trim();
        const shown = changed.name || connectionName(ref);
        if (isNameTaken(shown, ref)) throw userError('name-taken.connection', { name: shown });
      }
      store(changed);
      if (cleaned !== undefined)
        await keychain.set(account(ref, baseUrlFor(ref)), cleaned).finally(announce);
    },

    async remove(ref) {
      const accounts = accountsUnder(account(ref, null));
      for (const name of accounts) await keychain.remove(name);
      const before = settings.get();
      const isIts = isOnConnection(ref);
      const { defaultModel } = before;
      removed.set(connectionId(ref), { before, accounts });
      settings.update({
        connections: before.connections.filter((one) => !isIts(one)),
        saved: before.saved.filter((model) => !isIts(model)),
        defaultModel: hasConnection(defaultModel) && isIts(defaultModel) ? KEYWORD : defaultModel,
      });
    },

    async restore(ref) {
      const { before, accounts = [] } = removed.get(connectionId(ref)) ?? {};
      if (!before) return;
      const isIts = isOnConnection(ref);
      const now = settings.get();
      if ([...now.connections, ...now.saved].some(isIts)) throw userError('connection-replaced');
      const { name } = before.connections.find(isIts) ?? {};
      if (name && isNameTaken(name, ref)) throw userError('name-taken.connection', { name });
      removed.delete(connectionId(ref));
      const wasDefault = hasConnection(before.defaultModel) && isIts(before.defaultModel);
      settings.update({
        connections: [...now.connections, ...before.connections.filter(isIts)],
        saved: [...now.saved, ...before.saved.filter(isIts)],
        // A default that was chosen since then stays.
        defaultModel:
          wasDefault && !hasConnection(now.defaultModel) ? before.defaultModel : now.defaultModel,
      });
      for (const one of accounts) await keychain.restore(one);
      announce();
    },

    removeKey: async (ref) => keychain.remove(savedAccount(ref)).then(announce),
    restoreKey: async (ref) => keychain.restore(savedAccount(ref)).then(announce),

    async endpoint({ baseUrl: given, ...ref }) {
      const { provider } = ref;
      const { needsKey, keyVariables } = PROVIDERS[provider];
      const baseUrl = baseUrlFor(ref, given);
      const name = connectionName(ref, names());
      const variable = keyVariable(ref);
      const key =
        (await keychain.get(account(ref, baseUrl))) ??
        (variable ? cleanKey(env[variable] ?? '') : null);
      if (needsKey && key === null) {
        const server = given ? message('server.named', { name, baseUrl }) : name;
        throw new ModelError(
          ref.connection
            ? failure('key-missing.added', { server })
            : failure('key-missing', { server, variable: keyVariables[0] }),
        );
      }
      return { provider, name, baseUrl, key, timeoutMs: settings.get().patienceSeconds * 1000 };
    },

    async holdsKey(text) {
      await Promise.all(accountsUnder(ACCOUNT_PREFIX).map((name) => keychain.get(name)));
      return knownKeys().some((key) => text.includes(key));
    },
  };
}
