import type { Outputs } from '../client/api.ts';

type Compare = Outputs['teams']['compare'];

export type ChangeList = Compare['preview'];
export type ChangeRow = ChangeList['rows'][number];
export type FileTexts = Compare['file'];
