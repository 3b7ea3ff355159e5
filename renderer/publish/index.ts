export { ShareTab } from './publish-tab.tsx';
