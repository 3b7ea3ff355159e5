export { CLASH_CHOICES, type ClashChoice, type ImportResult } from './apply-import.ts';
export { createSizeLimit } from './archive-entries.ts';
export { startZip } from './write-zip.ts';
export { createImportExport, type ImportExport } from './create-import-export.ts';
export {
  describeFile,
  IMPORT_RECORD,
  keepTexts,
  readStaged,
  sourceVersionSchema,
  type KeptFile,
  type SourceVersion,
} from './import-record.ts';
export type { Installation } from './lock-files.ts';
export type { StagedSkill } from './stage-import.ts';
export type { FetchedSource } from './with-source.ts';
export { listLocated, listPlugin, type SourceListing } from './list-source.ts';
export { detailsOf, type SkillDetails } from './preview-import.ts';
export type { OfferedSkill } from './search-source.ts';
export { sourceContext, type SourceContext } from './sources/context.ts';
export { locate } from './sources/locate.ts';
export type { Plugin } from './sources/marketplace.ts';
export { stageSkills } from './stage-import.ts';
export { holdsKey } from './sources/download.ts';
export { openZip } from './open-zip.ts';
export { fieldsIn, mostWorryingFirst, reviewChanges, type UpdateNote } from './review-changes.ts';
