import {
  formatModel,
  KEYWORD,
  type ModelChoice,
  type RealModel,
} from '../../../shared/models/model-choice.ts';
import {
  modelSettingsSchema,
  type ModelSettings,
  type SavedModel,
} from '../../../shared/models/model-settings.ts';
import type { ProviderId } from '../../../shared/models/providers.ts';
import type { Usage } from '../../../shared/turns/events.ts';
import type { Foundation } from '../foundation.ts';
import { createKeychain, type Keychain, type SettingsSection } from '../storage/index.ts';
import type { Generated, ObjectRequest } from './generate-object.ts';
import { listModels } from './list-models.ts';
import {
  createProviderAccounts,
  type ProviderAccounts,
  type ProviderChange,
  type ProviderState,
} from './provider-accounts.ts';
import type { Ask, Reply } from './reply.ts';
import { withRetries } from './retry.ts';

export interface Models extends Pick<
  ProviderAccounts,
  'removeKey' | 'restoreKey' | 'holdsKey' | 'knownKeys'
> {
  settings: SettingsSection<ModelSettings>;
  keychain: Keychain;
  providers(): ProviderState[];
  saveProvider(change: ProviderChange): Promise<void>;
  /** Asks the provider, which also tests the address and, with most, the key. */
  available(provider: ProviderId, signal?: AbortSignal): Promise<string[]>;
  /** Adds it to those that the pickers offer, or changes its prices. */
  save(model: SavedModel): void;
  remove(model: RealModel): void;
  defaultModel(): ModelChoice;
  /** In dollars, or null unless the user gave the model a price. */
  cost(model: ModelChoice, usage: Usage): number | null;
  /** Rejects only when there is no key or address. Any other failure is in the reply. */
  ask(model: RealModel, ask: Ask): Promise<Reply>;
  /** Rejects with a `ModelError`. */
  generateObject<Value>(
    request: ObjectRequest<Value> & { model: RealModel },
  ): Promise<Generated<Value>>;
}

const sameAs =
  (model: ModelChoice) =>
  (other: ModelChoice): boolean =>
    formatModel(model) === formatModel(other);

export function createModels(foundation: Pick<Foundation, 'env' | 'settings' | 'topics'>): Models {
  const settings = foundation.settings.section('models', modelSettingsSchema);
  const keychain = createKeychain(foundation);
  const accounts = createProviderAccounts(foundation.env, settings, keychain);

  const announce = (): void => foundation.topics.announce('models');

  function update(patch: Partial<ModelSettings>): ModelSettings {
    const updated = settings.update(patch);
    announce();
    return updated;
  }

  return {
    settings: { get: () => settings.get(), update },
    keychain,
    providers: () => accounts.states(),
    holdsKey: (text) => accounts.holdsKey(text),
    knownKeys: () => accounts.knownKeys(),
    defaultModel: () => settings.get().defaultModel,
    available: async (provider, signal) => listModels(await accounts.connect({ provider }), signal),

    saveProvider: (change) => accounts.save(change).finally(announce),
    removeKey: (provider) => accounts.removeKey(provider).then(announce),
    restoreKey: (provider) => accounts.restoreKey(provider).then(announce),

    save(model) {
      const { saved } = settings.get();
      const index = saved.findIndex(sameAs(model));
      update({ saved: index < 0 ? [...saved, model] : saved.with(index, model) });
    },

    remove(model) {
      const { saved, defaultModel } = settings.get();
      const isIt = sameAs(model);
      update({
        saved: saved.filter((other) => !isIt(other)),
        defaultModel: isIt(defaultModel) ? KEYWORD : defaultModel,
      });
    },

    cost(model, { inputTokens, outputTokens }) {
      const { inputPrice = null, outputPrice = null } =
        settings.get().saved.find(sameAs(model)) ?? {};
      if (inputPrice === null || outputPrice === null) return null;
      return (inputTokens * inputPrice + outputTokens * outputPrice) / 1_000_000;
    },

    async ask(model, ask) {
      const connection = await accounts.connect(model);
      const { streamReply } = await import('./stream-reply.ts');
      return withRetries(
        () => streamReply(connection, model.id, ask),
        // What the user has already seen cannot be taken back.
        ({ text, reasoning, failure }) => (text || reasoning ? undefined : failure),
        ask,
      );
    },

    async generateObject({ model, ...request }) {
      const connection = await accounts.connect(model);
      const { generateObject } = await import('./generate-object.ts');
      return generateObject(connection, model.id, request);
    },
  };
}
