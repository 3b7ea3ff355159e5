// The package's public entry. Whatever is named here is released for good.
export type { Backend, Entry, FileInfo } from '../electron/core/backends/backend.ts';
export { createFilesystemBackend } from '../electron/core/backends/filesystem-backend.ts';
export { createMemoryBackend } from '../electron/core/backends/memory-backend.ts';
export type { Executor, ScriptRequest } from '../electron/core/executor/executor.ts';
export { createProcessExecutor } from '../electron/core/executor/process-executor.ts';
export { createCompositeLoader } from '../electron/core/loaders/composite-loader.ts';
export {
  createDirectoryLoader,
  type DirectoryLoader,
} from '../electron/core/loaders/directory-loader.ts';
export { createAllowLoader, createBlockLoader } from '../electron/core/loaders/filter-loaders.ts';
export {
  SkillNotFoundError,
  type LoadedSkill,
  type SkillLoader,
} from '../electron/core/loaders/loader.ts';
export type { ScriptResult } from '../shared/chat/script-result.ts';
export type { Problem } from '../shared/skill/problem.ts';
export type { SkillInfo } from '../shared/skill/skill.ts';
export { buildListing } from '../shared/stack/listing.ts';
export {
  createPlainSkillTools as createSkillTools,
  type SkillTool,
  type SkillToolName,
} from '../electron/core/agent/tools/plain-tools.ts';
