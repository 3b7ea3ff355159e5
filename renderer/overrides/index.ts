export { OverrideStatus } from './override-status.tsx';
export { OverridesTab } from './overrides-tab.tsx';
