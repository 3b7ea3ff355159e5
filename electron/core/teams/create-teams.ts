import type { Stack } from '../../../shared/stack/stack.ts';
import type { Authoring } from '../authoring/create-authoring.ts';
import type { Foundation } from '../foundation.ts';
import { createComparisons, type Comparisons } from './comparisons.ts';
import { createGitLayers, type GitLayers } from './git-layers.ts';
import { keptLayers, type KeptLayer } from './kept-layers.ts';
import { summariseLayers, type LayerSummary } from './layer-summaries.ts';
import { createOverrides, type Overrides } from './overrides.ts';
import { createPrintReader } from './skill-files.ts';
import { createStackFiles, type StackFiles } from './stack-files.ts';

export interface Teams {
  layers(stack: Stack): Promise<LayerSummary[]>;
  keptLayers(): Promise<KeptLayer[]>;
  compare: Comparisons;
  overrides: Overrides;
  git: GitLayers;
  stackFiles: StackFiles;
}

export function createTeams(dependencies: Foundation & { authoring: Authoring }): Teams {
  const readPrints = createPrintReader();
  return {
    layers: (stack) => summariseLayers(dependencies, stack),
    keptLayers: () => keptLayers(dependencies),
    compare: createComparisons(dependencies, readPrints),
    overrides: createOverrides(dependencies, readPrints),
    git: createGitLayers(dependencies, readPrints),
    stackFiles: createStackFiles(dependencies),
  };
}
