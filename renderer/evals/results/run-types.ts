import type { Outputs } from '../../client/api.ts';

export type Results = Outputs['evals']['results'];
export type Status = Outputs['evals']['status'];
export type History = Outputs['evals']['history'];
