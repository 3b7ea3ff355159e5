import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { LayerSource } from '../../../shared/stack/stack.ts';
import {
  checkPath,
  createDatabaseBackend,
  createFilesystemBackend,
  type Backend,
} from '../backends/index.ts';
import { resolveUserPath } from '../storage/index.ts';

export interface LayerPlaces {
  dataFolder: string;
  homeFolder: string;
  database: () => Database;
}

/** Where the files of a git layer's pinned commit are kept. */
export function checkoutFolder(dataFolder: string, commit: string): string {
  return join(dataFolder, 'git', checkPath(commit));
}

export function backendFor(source: LayerSource, places: LayerPlaces): Backend {
  switch (source.kind) {
    case 'folder':
      return createFilesystemBackend(resolveUserPath(source.path, places.homeFolder));
    case 'git':
      return createFilesystemBackend(
        join(checkoutFolder(places.dataFolder, source.commit), checkPath(source.subfolder)),
      );
    case 'database':
      return createDatabaseBackend(places.database, source.id);
  }
}
