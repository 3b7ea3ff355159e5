import { SkillstackError } from '../../../shared/errors.ts';
import { parseSkill } from '../../../shared/skill/parse-skill.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { encodeText } from '../../../shared/skill/text-file.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { changeFiles, type FileChange } from './change-files.ts';
import { skillAt, type Change, type Skill } from './change.ts';
import { checkNewFilePath, checkSkillName } from './names.ts';
import {
  copySkill,
  deleteFile,
  moveSkill,
  renameFile,
  renameSkill,
  type CopyOptions,
} from './organise.ts';
import {
  putSkill,
  type OnClash,
  type PlacedSkill,
  type PutOptions,
  type SkillFileData,
} from './put-skill.ts';
import { putBack, trashSkill } from './trash-steps.ts';
import { restoreVersion } from './versions.ts';

/** What a change is made of. `path` names a copy by its SKILL.md, as the library had it before the change. */
export interface Steps {
  changeFiles(path: string, changes: readonly FileChange[], label: string): Promise<void>;
  /** Refuses to write over a file. */
  addFiles(path: string, files: readonly SkillFileData[]): Promise<void>;
  renameFile(path: string, from: string, to: string): Promise<void>;
  deleteFile(path: string, file: string): Promise<void>;
  /** A new skill from the text of its SKILL.md, which must declare a valid name. */
  create(layer: Layer, text: string): Promise<PlacedSkill>;
  put(options: PutOptions): Promise<PlacedSkill>;
  copy(path: string, options: CopyOptions): Promise<PlacedSkill>;
  move(path: string, layer: Layer, onClash?: OnClash): Promise<PlacedSkill>;
  rename(path: string, name: string): Promise<PlacedSkill>;
  trash(path: string): Promise<void>;
  putBack(trashId: string, options?: { swap?: boolean }): Promise<void>;
  restore(path: string, versionId: number): Promise<{ notRestored: string[] }>;
}

export function stepsOf(change: Change): Steps {
  const at = (path: string): Promise<Skill> => skillAt(change.library, path);
  const placed = ({ name, path }: PlacedSkill): PlacedSkill => ({ name, path });

  return {
    changeFiles: async (path, changes, label) =>
      changeFiles(change, await at(path), changes, label),
    async addFiles(path, files) {
      const added = files.map((file) => ({
        ...file,
        path: checkNewFilePath(file.path),
        expectedHash: null,
      }));
      await changeFiles(
        change,
        await at(path),
        added,
        `Added ${added.length === 1 ? added[0]?.path : `${added.length} files`}`,
      );
    },
    renameFile: async (path, from, to) => renameFile(change, await at(path), from, to),
    deleteFile: async (path, file) => deleteFile(change, await at(path), file),
    async create(layer, text) {
      const { name } = parseSkill(text, { folderName: '' });
      if (name === '')
        throw new SkillstackError('invalid-name', 'The skill has no name yet.', {
          nextStep: 'Give it one, such as meeting-notes.',
        });
      checkSkillName(name);
      return placed(
        await putSkill(change, {
          layer,
          name,
          label: 'Created',
          files: [{ path: SKILL_FILE, bytes: encodeText(text) }],
        }),
      );
    },
    put: async (options) => placed(await putSkill(change, options)),
    copy: async (path, options) => placed(await copySkill(change, await at(path), options)),
    move: async (path, layer, onClash) =>
      placed(await moveSkill(change, await at(path), layer, onClash)),
    rename: async (path, name) => renameSkill(change, await at(path), name),
    trash: async (path) => trashSkill(change, await at(path)),
    putBack: (id, options) => putBack(change, id, options),
    restore: async (path, id) => restoreVersion(change, await at(path), id),
  };
}
