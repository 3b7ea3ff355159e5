export { createPlayground, type Playground } from './create-playground.ts';
export type { LoadedCopy } from './loaded-copy.ts';
