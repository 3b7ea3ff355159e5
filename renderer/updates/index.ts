export { SkillUpdates } from './skill-updates.tsx';
export { UpdateAllButtons } from './update-all-buttons.tsx';
export { UpdateDialog } from './update-dialog.tsx';
export { WorthALook } from './worth-a-look.tsx';
