import type { Outputs } from '../client/api.ts';

export type Override = Outputs['teams']['overrides']['of'][number];
