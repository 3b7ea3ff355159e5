import { z } from 'zod';
import { modelChoiceSchema, realModelSchema } from '../../../shared/models/model-choice.ts';
import { MAX_TIMEOUT_SECONDS, savedModelSchema } from '../../../shared/models/model-settings.ts';
import { PROVIDER_IDS } from '../../../shared/models/providers.ts';
import { checkModel } from '../models/index.ts';
import { procedure } from './base.ts';

const provider = z.enum(PROVIDER_IDS);

/** Keys go in through `saveProvider`, and no procedure gives one back. */
export const modelsApi = {
  settings: procedure.handler(({ context: { core } }) => ({
    ...core.models.settings.get(),
    providers: core.models.providers(),
  })),
  hasKeychain: procedure.handler(({ context: { core } }) => core.models.keychain.isAvailable()),
  defaultModel: procedure.handler(({ context: { core } }) => core.models.defaultModel()),
  setDefault: procedure
    .input(modelChoiceSchema)
    .handler(
      ({ context: { core }, input }) => void core.models.settings.update({ defaultModel: input }),
    ),
  setPatience: procedure
    .input(z.number().min(1).max(MAX_TIMEOUT_SECONDS))
    .handler(
      ({ context: { core }, input }) =>
        void core.models.settings.update({ patienceSeconds: input }),
    ),
  saveProvider: procedure
    .input(z.object({ provider, baseUrl: z.string().optional(), key: z.string().optional() }))
    .handler(({ context: { core }, input }) => core.models.saveProvider(input)),
  removeKey: procedure
    .input(provider)
    .handler(({ context: { core }, input }) => core.models.removeKey(input)),
  restoreKey: procedure
    .input(provider)
    .handler(({ context: { core }, input }) => core.models.restoreKey(input)),
  available: procedure
    .input(provider)
    .handler(({ context: { core }, input, signal }) => core.models.available(input, signal)),
  addModel: procedure
    .input(savedModelSchema)
    .handler(({ context: { core }, input }) => core.models.save(input)),
  removeModel: procedure
    .input(realModelSchema)
    .handler(({ context: { core }, input }) => core.models.remove(input)),
  check: procedure
    .input(realModelSchema)
    .handler(({ context: { core }, input, signal }) => checkModel(core.models, input, signal)),
};
