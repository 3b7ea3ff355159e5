import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import envPaths from 'env-paths';
import { attempt } from './backends/index.ts';
import {
  createLibrary,
  createStackChanges,
  createStacks,
  exampleStack,
  layerRoots,
  namesInUse,
  type Library,
  type StackChanges,
  type Stacks,
} from './library/index.ts';
import { lazyFetch, type Fetch, type SystemProxy } from './network/index.ts';
import { createOperations, type Operations } from './operations/index.ts';
import {
  createContentStore,
  createDataConnection,
  createSettings,
  type ContentStore,
  type DataConnection,
  type Settings,
} from './storage/index.ts';
import { createTopics, type Topics } from './topics.ts';

/** What every feature builds on. Commands that only read skills need no more than this. */
export interface Foundation {
  dataFolder: string;
  homeFolder: string;
  env: NodeJS.ProcessEnv;
  /** Through the user's proxy. It follows no redirect. */
  fetch: Fetch;
  /** data.db, opened on first use. */
  database: () => Database;
  /** Whether data.db exists. `database` would make it, which a command that only reads must not. */
  hasDatabase: () => boolean;
  dataConnection: DataConnection;
  content: ContentStore;
  settings: Settings;
  topics: Topics;
  stacks: Stacks;
  stackChanges: StackChanges;
  library: Library;
  operations: Operations;
  /** Runs on close, last registered first, while the databases are still open. */
  onClose: (job: () => unknown) => void;
  close: () => Promise<void>;
}

function dataFolderFor(env: NodeJS.ProcessEnv): string {
  return resolve(env.SKILLSTACK_HOME || envPaths('skillstack', { suffix: '' }).data);
}

export function createFoundation(
  env: NodeJS.ProcessEnv = process.env,
  systemProxy?: SystemProxy,
): Foundation {
  const dataFolder = dataFolderFor(env);
  const homeFolder = env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();
  const closingJobs: (() => unknown)[] = [];
  const dataConnection = createDataConnection(dataFolder);
  // The settings must not be read from half a restore. If this fails, data.db says why when it is used.
  attempt(() => dataConnection.finishSwap());

  const { database } = dataConnection;
  const topics = createTopics();
  const settings = createSettings(dataFolder, (section) =>
    topics.announce(section === 'stacks' ? section : `settings.${section}`),
  );
  const stacks = createStacks(settings, homeFolder, () => exampleStack(dataFolder));
  const places = { dataFolder, homeFolder, database };
  const content = createContentStore(database);
  const operations = createOperations({
    ...places,
    settings,
    content,
    topics,
    layerRoots: () => layerRoots(stacks, places),
    namesInUse: (stack) => namesInUse(library, stacks, stack),
    onRecovered: () => library.refresh(),
  });
  const library: Library = createLibrary({ ...places, settings, stacks, topics, jobs: operations });

  async function close(): Promise<void> {
    try {
      await operations.close();
      for (const job of closingJobs.splice(0).reverse()) await job();
    } finally {
      await library.close();
      dataConnection.close();
    }
  }

  return {
    dataFolder,
    homeFolder,
    env,
    fetch: lazyFetch(env, systemProxy),
    database,
    hasDatabase: () => existsSync(join(dataFolder, 'data.db')),
    dataConnection,
    settings,
    topics,
    stacks,
    stackChanges: createStackChanges(stacks, library, operations),
    content,
    operations,
    library,
    onClose: (job) => void closingJobs.push(job),
    close,
  };
}
