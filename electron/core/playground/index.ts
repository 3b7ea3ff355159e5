export { createPlayground, type Playground } from './create-playground.ts';
