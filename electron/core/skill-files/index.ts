export { copyFiles, copySkillFolder, readWhole } from './copy-skill-folder.ts';
export {
  beside,
  infoOf,
  inside,
  isLink,
  isSameEntry,
  isTaken,
  locationOf,
  placeIn,
  realLocationOf,
  refuseOverlap,
  relocate,
  unfinishedName,
  type Place,
} from './place.ts';
export { isMadeByTools, NOTES_FOLDER, walkSkill, type SkillContents } from './walk-skill.ts';
