import type { Outputs } from '../client/api.ts';

type Teams = Outputs['teams'];

export type LayerSummary = Teams['layers'][number];
export type Override = Teams['overrides']['of'][number];
export type ChangeList = Teams['compare']['preview'];
export type ChangeRow = ChangeList['rows'][number];
export type FileTexts = Teams['compare']['file'];
export type GitUpdate = Teams['git']['checkForUpdates'];

/** For the `meta` of a query whose answer changes with the skills on disk or with a stack. */
export const FOLLOWS_LIBRARY = { follows: ['library'] };
