export { ModelPicker } from './model-picker.tsx';
export { ModelSettings } from './model-settings.tsx';
