import type { Stack } from '../../../shared/stack/stack.ts';
import type { ReadFingerprints } from '../compare/index.ts';
import type { Foundation } from '../foundation.ts';
import { createGitLayers, type GitLayers } from './git-layers.ts';
import { keptLayers, type KeptLayer } from './kept-layers.ts';
import { summariseLayers, type LayerSummary } from './layer-summaries.ts';

export interface Layers {
  summaries(stack: Stack): Promise<LayerSummary[]>;
  kept(): Promise<KeptLayer[]>;
  git: GitLayers;
}

export function createLayers(foundation: Foundation, readFingerprints: ReadFingerprints): Layers {
  return {
    summaries: (stack) => summariseLayers(foundation, stack),
    kept: () => keptLayers(foundation),
    git: createGitLayers(foundation, readFingerprints),
  };
}
