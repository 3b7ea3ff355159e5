export { FixDialog } from './fix-dialog.tsx';
export { UnsavedDrafts } from './unsaved-drafts.tsx';
