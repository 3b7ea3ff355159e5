export { createStackFiles, type StackFiles } from './create-stack-files.ts';
