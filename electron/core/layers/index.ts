export { createLayers, type Layers } from './create-layers.ts';
