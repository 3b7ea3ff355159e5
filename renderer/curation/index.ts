export {
  layersLeft,
  pathsOf,
  subjectOf,
  type ChosenCopy,
  type CopiesDialogProps,
} from './chosen-copies.ts';
export { CustomiseDialog } from './customise-dialog.tsx';
export { deleteCopies } from './delete-copies.ts';
export { DeleteDialog } from './delete-dialog.tsx';
export { DuplicateDialog } from './duplicate-dialog.tsx';
export { HistoryPanel } from './history-panel.tsx';
export { HomeSelect, useHomeChoice } from './home-choice.tsx';
export { MoveDialog } from './move-dialog.tsx';
export { NamesakeNote } from './namesake-note.tsx';
export { NewSkillDialog } from './new-skill-dialog.tsx';
export { RenameDialog } from './rename-dialog.tsx';
export { ReplacedSkill } from './replaced-skill.tsx';
export { TagDialog } from './tag-dialog.tsx';
export { TrashDialog } from './trash-dialog.tsx';
