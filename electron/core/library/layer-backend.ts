import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { LayerSource } from '../../../shared/stack/stack.ts';
import {
  checkPath,
  createDatabaseBackend,
  createFilesystemBackend,
  type Backend,
} from '../backends/index.ts';
import type { LayerRoot } from '../operations/index.ts';
import { realLocationOf } from '../skill-files/index.ts';
import { resolveUserPath } from '../storage/index.ts';
import type { Stacks } from './stacks.ts';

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

/** Where the layers of all saved stacks really are. */
export function layerRoots(stacks: Stacks, places: LayerPlaces): LayerRoot[] {
  return stacks.list().flatMap(({ id, layers }) =>
    layers.map((layer) => ({
      layer,
      stack: id,
      isActive: id === stacks.active().id,
      root: realLocationOf({ backend: backendFor(layer.source, places), path: '' }),
    })),
  );
}
