// The package's public entry. Whatever is named here is released for good.
export {
  createFilesystemBackend,
  createMemoryBackend,
  type Backend,
  type Entry,
  type FileInfo,
} from '../electron/core/backends/index.ts';
export { createProcessExecutor, type ScriptRequest } from '../electron/core/scripts/index.ts';
export {
  createAllowLoader,
  createBlockLoader,
  createCompositeLoader,
  createDirectoryLoader,
  SkillNotFoundError,
  type DirectoryLoader,
  type LoadedSkill,
  type SkillLoader,
} from '../electron/core/loaders/index.ts';
export type { Executor, Problem, ScriptResult } from './english-types.ts';
export type { SkillInfo } from '../shared/skill/skill.ts';
export { buildListing } from '../shared/stack/listing.ts';
export {
  createPlainSkillTools as createSkillTools,
  type SkillTool,
  type SkillToolName,
} from '../electron/core/turns/index.ts';
