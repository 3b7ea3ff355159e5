export { RowsLeftOut, totalOf } from './change-badge.tsx';
export { ChangeBrowser } from './change-browser.tsx';
export { CompareCopiesTab } from './compare-copies-tab.tsx';
export { CompareStacksTab } from './compare-stacks-tab.tsx';
export { CopyComparison } from './copy-comparison.tsx';
export { FileDiffs } from './file-diffs.tsx';
export { MarkedWords } from './marked-words.tsx';
export type { ChangeRow } from './types.ts';
