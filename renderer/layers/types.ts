import type { Outputs } from '../client/api.ts';

export type LayerSummary = Outputs['teams']['layers'][number];
export type GitUpdate = Outputs['teams']['git']['checkForUpdates'];
