export { createUpdates, type UpdateResult, type Updates } from './create-updates.ts';
export type { UpdateStatus } from './status.ts';
export { VERSIONS_TRIED } from './find-original.ts';
