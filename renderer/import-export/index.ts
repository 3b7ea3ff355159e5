export { droppedItems, type Dropped } from './dropped-files.ts';
export { ExportDialog } from './export-dialog.tsx';
export { ImportDialog, type ImportSource } from './import-dialog.tsx';
