import { z } from 'zod';
import { userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import { connectionOf, type ConnectionRef } from '../../../shared/models/connections.ts';
import {
  formatModel,
  hasConnection,
  KEYWORD,
  realModelSchema,
  type ModelChoice,
  type RealModel,
} from '../../../shared/models/model-choice.ts';
import {
  modelSettingsSchema,
  savedModelSchema,
  type ModelSettings,
  type SavedModel,
} from '../../../shared/models/model-settings.ts';
import type { AcceptedOffer, Findings } from '../../../shared/models/offers.ts';
import { userPrice, type Price } from '../../../shared/models/prices.ts';
import type { Cost, Usage } from '../../../shared/turns/events.ts';
import type { Foundation } from '../foundation.ts';
import { loadHttpLibrary } from '../network/index.ts';
import { undoKind } from '../operations/index.ts';
import {
  createKeychain,
  type Keychain,
  type SettingsSection,
  letOthersIn,
} from '../storage/index.ts';
import { createConnections, type Connections } from './connections.ts';
import { cleanBaseUrl, type Endpoint } from './endpoint.ts';
import { createKeyMemory } from './key-memory.ts';
import { languageModel } from './language-model.ts';
import { listModels } from './list-models.ts';
import { findLocalModels, localEndpoint } from './local-servers.ts';
import type { Generated, ObjectRequest } from './object-request.ts';
import { flatTariff, usualPrice, type Tariff } from './prices.ts';
import { pullModel } from './pull-model.ts';
import { droppingRefusedFields } from './refused-fields.ts';
import type { Ask, Reply } from './reply.ts';
import { withRetries } from './retry.ts';
import type { StreamReply } from './stream-reply.ts';
import { testConnection, type ConnectionTest } from './test-connection.ts';

export interface Models extends Pick<Connections, 'holdsKey' | 'knownKeys'> {
  settings: SettingsSection<ModelSettings>;
  keychain: Keychain;
  /** Without `endpoint`, which gives a key. */
  connections: Omit<Connections, 'endpoint'>;
  /** Call it when the user's text is stored, so that `mayHoldKey` knows today's keys in later runs. */
  rememberKeys(): void;
  /** For exports. Unlike `holdsKey`, it also knows keys that are gone, and how providers' keys look. */
  mayHoldKey(text: string): Promise<boolean>;
  /** Rejects when the address or the key is wrong. It spends no tokens. */
  test(connection: ConnectionRef, signal?: AbortSignal): Promise<ConnectionTest>;
  available(connection: ConnectionRef, signal?: AbortSignal): Promise<string[]>;
  /** Adds it to those that the pickers offer, or changes its prices. */
  save(model: SavedModel): void;
  remove(model: RealModel): { undo: string };
  defaultModel(): ModelChoice;
  /** The price that holds until the user gives one, or null if none is known. */
  usualPrice(model: RealModel): Promise<Price | null>;
  /** Of the requests together. Null when the price is not known, or no tokens were reported. */
  cost(model: RealModel, requests: readonly Usage[]): Promise<Cost | null>;
  /** Looks for what can answer on this computer. Call it only when the user asks. */
  findOffers(signal?: AbortSignal): Promise<Findings>;
  /** Downloads and saves what the offer needs, and makes it the default. Gives the choice as it is saved. */
  acceptOffer(offer: AcceptedOffer): Promise<ModelChoice>;
  /** Loads the libraries that `ask` will need for these. It reads no key, sends nothing and never rejects. */
  loadAhead(choices: readonly ModelChoice[]): Promise<void>;
  /** Rejects only when there is no key or address. Any other failure is in the reply. */
  ask(model: RealModel, ask: Ask): Promise<Reply>;
  /** Rejects with a `ModelError`. */
  generateObject<Value>(
    request: ObjectRequest<Value> & { model: RealModel },
  ): Promise<Generated<Value>>;
}

const REMOVED_MODEL = undoKind(
  'removed-model',
  z.object({ model: savedModelSchema, index: z.int(), wasDefault: realModelSchema.nullable() }),
);

const sameAs =
  (model: ModelChoice) =>
  (other: ModelChoice): boolean =>
    formatModel(model) === formatModel(other);

export function createModels(
  foundation: Pick<Foundation, 'env' | 'settings' | 'topics' | 'operations' | 'fetch'>,
): Models {
  let streaming: Promise<StreamReply> | undefined;
  const { operations, fetch } = foundation;
  const section = foundation.settings.section('models', modelSettingsSchema);
  const keychain = createKeychain(foundation);
  const announce = (): void => foundation.topics.announce('models');

  function update(patch: Parameters<typeof section.update>[0]): ModelSettings {
    const updated = section.update(patch);
    announce();
    return updated;
  }

  const settings = { get: () => section.get(), update };
  const connections = createConnections(foundation, settings, keychain, announce);
  const keyMemory = createKeyMemory(foundation.settings);
  const rememberKeys = (): void => keyMemory.remember(connections.knownKeys());
  const compatibleFetch = droppingRefusedFields(fetch);

  async function endpointOf(target: ConnectionRef): Promise<Endpoint> {
    const endpoint = await connections.endpoint(target);
    const isCompatible = endpoint.provider === 'openai-compatible';
    return { ...endpoint, fetch: isCompatible ? compatibleFetch : fetch };
  }

  /** Loading a library takes a while, so each gets a turn of its own. */
  const loadSdk = (): Promise<StreamReply> =>
    (streaming ??= letOthersIn().then(async () =>
      (await import('./stream-reply.ts')).createStreamReply(),
    ));

  async function loadFor({ provider, id }: RealModel): Promise<void> {
    await loadSdk();
    await letOthersIn().then(loadHttpLibrary);
    await letOthersIn();
    await languageModel({ provider, baseUrl: 'http://localhost', key: null }, id, fetch);
  }

  async function usualTariff(model: RealModel): Promise<Tariff | null> {
    const server = connections.server(model);
    return server && usualPrice(server, model.id);
  }

  operations.onUndo(REMOVED_MODEL, (undoing, { model, index, wasDefault }) => {
    const isIt = sameAs(model);
    const isRemovedAgain = undoing.later(REMOVED_MODEL).some((later) => isIt(later.model));
    update(({ saved, defaultModel }) => {
      if (isRemovedAgain || saved.some(isIt))
        throw userError('cannot-undo.changed', { subject: model.id });
      // This throws if its connection has been removed since.
      connections.state(model);
      return {
        saved: saved.toSpliced(index, 0, model),
        defaultModel: hasConnection(defaultModel) ? defaultModel : (wasDefault ?? defaultModel),
      };
    });
  });

  return {
    settings,
    keychain,
    connections: { ...connections, save: (change) => connections.save(change).then(rememberKeys) },
    rememberKeys,
    mayHoldKey: async (text) => (await connections.holdsKey(text)) || keyMemory.recognises(text),
    holdsKey: (text) => connections.holdsKey(text),
    knownKeys: () => connections.knownKeys(),
    defaultModel: () => settings.get().defaultModel,
    available: async (ref, signal) => listModels(await endpointOf(ref), signal),
    test: async (ref, signal) => testConnection(await endpointOf(ref), signal),

    save(model) {
      update(({ saved }) => {
        const index = saved.findIndex(sameAs(model));
        return { saved: index < 0 ? [...saved, model] : saved.with(index, model) };
      });
    },
    remove(model) {
      const title = message('change.removed-model', { id: model.id });
      const isIt = sameAs(model);
      let before = settings.get();
      update((current) => {
        before = current;
        return {
          saved: current.saved.filter((other) => !isIt(other)),
          defaultModel: isIt(current.defaultModel) ? KEYWORD : current.defaultModel,
        };
      });
      const index = before.saved.findIndex(isIt);
      const saved = before.saved[index];
      if (!saved) return operations.unchanged();
      const wasDefault = isIt(before.defaultModel)
        ? { ...connectionOf(saved), id: saved.id }
        : null;
      return {
        undo: operations.remember(title, REMOVED_MODEL, { model: saved, index, wasDefault }),
      };
    },
    async usualPrice(model) {
      const tariff = await usualTariff(model);
      return tariff && { source: tariff.source, rates: tariff.rates, varies: tariff.varies };
    },
    async cost(model, requests) {
      if (requests.every((usage) => usage.inputTokens + usage.outputTokens === 0)) return null;
      const saved = settings.get().saved.find(sameAs(model));
      const own = saved && userPrice(saved);
      const tariff = own ? flatTariff(own) : await usualTariff(model);
      if (!tariff) return null;
      const dollars = requests.reduce((sum, usage) => sum + tariff.costOf(usage), 0);
      return { dollars, source: tariff.source };
    },

    findOffers: (signal) => findLocalModels(foundation.env, fetch, signal),
    async acceptOffer({ choice, preset, download }) {
      if (!hasConnection(choice)) return update({ defaultModel: choice }).defaultModel;
      const { provider, id, baseUrl = '' } = choice;
      const server = { provider, preset, baseUrl: cleanBaseUrl(provider, baseUrl) };
      if (download) {
        const ollama = localEndpoint(server, fetch);
        await operations.run({ kind: 'download', subject: id }, (job) =>
          pullModel(ollama, id, job),
        );
      }
      const model = { ...connections.findOrAdd(server), id };
      update(({ saved }) => ({
        saved: saved.some(sameAs(model)) ? saved : [...saved, savedModelSchema.parse(model)],
        defaultModel: model,
      }));
      return model;
    },

    async loadAhead(choices) {
      // What fails here fails again in `ask`, which says why.
      await Promise.allSettled(choices.filter(hasConnection).map(loadFor));
    },
    async ask(model, ask) {
      const endpoint = await endpointOf(model);
      const streamReply = await loadSdk();
      return withRetries(
        () => streamReply(endpoint, model.id, ask),
        // What the user has already seen cannot be taken back.
        ({ text, reasoning, failure }) => (text || reasoning ? undefined : failure),
        ask,
      );
    },

    async generateObject({ model, ...request }) {
      const endpoint = await endpointOf(model);
      const { generateObject } = await import('./generate-object.ts');
      return generateObject(endpoint, model.id, request);
    },
  };
}
