export { AddLayer } from './add-layer.tsx';
export { NameStack } from './stack-dialogs.tsx';
