export { CLASH_CHOICES, type ClashChoice, type ImportResult } from './apply-import.ts';
export { createImportExport, type ImportExport } from './create-import-export.ts';
