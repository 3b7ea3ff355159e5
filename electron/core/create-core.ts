import { createAgents, type Agents } from './agents/index.ts';
import { createAttention, createDismissalStore, type Attention } from './attention/index.ts';
import { createCatalogues, type Catalogues } from './catalogues/index.ts';
import { createCompare, createFingerprintReader, type Compare } from './compare/index.ts';
import { createCuration, type Curation } from './curation/index.ts';
import { createDataFolder, type DataFolder } from './data-folder/index.ts';
import {
  createDescriptions,
  createDrafts,
  createEditor,
  type Drafts,
  type Editor,
} from './editor/index.ts';
import { createEvals, type Evals } from './evals/index.ts';
import { createFoundation, type Foundation } from './foundation.ts';
import type { Host } from './host.ts';
import { createImportExport, type ImportExport } from './import-export/index.ts';
import { createLayers, type Layers } from './layers/index.ts';
import { createModels, type Models } from './models/index.ts';
import {
  createConflictCopies,
  createOverrides,
  createPeople,
  createProposals,
  type ConflictCopies,
  type Overrides,
  type People,
  type Proposals,
} from './overrides/index.ts';
import { createPack, type Pack } from './pack/index.ts';
import { createPlayground, type Playground } from './playground/index.ts';
import { createDelivery, createPublish, type Delivery, type Publish } from './publish/index.ts';
import { createRequests, type DesktopRequest } from './requests.ts';
import { createStackFiles, type StackFiles } from './stack-files/index.ts';
import type { Channel } from './topics.ts';
import { createTurns, type Turns } from './turns/index.ts';
import { createUpdates, type Updates } from './updates/index.ts';
import { createUsage, type Usage } from './usage/index.ts';

export interface Core extends Foundation {
  host: Host;
  requests: Channel<DesktopRequest>;
  curation: Curation;
  importExport: ImportExport;
  updates: Updates;
  catalogues: Catalogues;
  pack: Pack;
  drafts: Drafts;
  editor: Editor;
  attention: Attention;
  models: Models;
  turns: Turns;
  agents: Agents;
  playground: Playground;
  layers: Layers;
  compare: Compare;
  overrides: Overrides;
  conflictCopies: ConflictCopies;
  proposals: Proposals;
  people: People;
  stackFiles: StackFiles;
  evals: Evals;
  usage: Usage;
  publish: Publish;
  delivery: Delivery;
  data: DataFolder;
}

/** The one place where the features are wired together. It touches nothing until they are used. */
export function createCore({ host, env }: { host: Host; env?: NodeJS.ProcessEnv }): Core {
  const foundation = createFoundation(env, host.findProxy);
  const curation = createCuration(foundation, () =>
    agents.folders().flatMap(({ path, exists }) => (exists ? path : [])),
  );
  const writing = { ...foundation, host, curation };
  const drafts = createDrafts(writing);
  const agents: Agents = createAgents(writing);
  const models = createModels(foundation);
  const turns = createTurns({ ...foundation, models });
  const running = { ...writing, models, turns, drafts, agents };
  const readFingerprints = createFingerprintReader();
  const overrides = createOverrides(writing, readFingerprints);
  const conflictCopies = createConflictCopies(writing);
  const importExport = createImportExport(writing);
  const updates = createUpdates({ ...writing, drafts, importExport });
  const dismissals = createDismissalStore(foundation);
  const descriptions = createDescriptions(dismissals.of);
  const testing = { ...running, overrides, playground: createPlayground(running) };
  const evals = createEvals(testing);

  return {
    ...testing,
    requests: createRequests(),
    editor: createEditor({ ...writing, drafts, descriptions }),
    attention: createAttention({
      ...writing,
      overrides,
      conflictCopies,
      updates,
      descriptions,
      dismissals,
    }),
    importExport,
    updates,
    catalogues: createCatalogues({ ...foundation, importExport }),
    pack: createPack(foundation),
    layers: createLayers(writing, readFingerprints),
    compare: createCompare(writing, readFingerprints),
    conflictCopies,
    proposals: createProposals(writing, readFingerprints),
    people: createPeople(writing, readFingerprints),
    stackFiles: createStackFiles(writing),
    evals,
    usage: createUsage({ ...foundation, evals }),
    publish: createPublish(writing),
    delivery: createDelivery(writing, readFingerprints),
    data: createDataFolder({ ...testing, evals }),
  };
}
