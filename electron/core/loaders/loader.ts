import { SkillstackError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { SkillInfo } from '../../../shared/skill/skill.ts';

export interface SkillFile {
  /** Relative to the skill's folder, with `/`. */
  path: string;
  size: number;
  executable: boolean;
}

export interface LoadedSkill extends SkillInfo {
  /** The instructions, without the frontmatter. */
  body: string;
  /** SHA-256 of the bytes of SKILL.md, in hex. */
  hash: string;
  /** Where the skill's folder is: absolute on disk, else a URL. */
  directory: string;
  /** Sorted, with SKILL.md, and without `evals/` or files of secrets. */
  files: SkillFile[];
}

/** Skills by name. A name that is missing or hidden gives a `SkillNotFoundError`. */
export interface SkillLoader {
  /** Sorted by name. Manual-only skills are included; the listing leaves them out. */
  list(): Promise<SkillInfo[]>;
  /** Read afresh on every call, as is `read`. */
  load(name: string): Promise<LoadedSkill>;
  /** Refuses a path that leads out of the skill, into its `evals/` or to a file of secrets. */
  read(name: string, file: string): Promise<Uint8Array>;
  /** The skill's real folder on disk, or null when it has none. */
  resolveRoot(name: string): Promise<string | null>;
  /** The files of secrets, for the scripts of a skill that has no folder. They are never for a model. */
  secrets?(name: string): Promise<{ path: string; bytes: Uint8Array }[]>;
}

export const toSkillFile = ({ path, size, executable }: SkillFile): SkillFile => ({
  path,
  size,
  executable,
});

/** A loader that passes each call about one skill on to the loader, and the name, that `choose` gives. */
export function forwardingLoader(
  list: SkillLoader['list'],
  choose: (name: string) => Promise<[SkillLoader, string]>,
): SkillLoader {
  return {
    list,
    load: (name) => choose(name).then(([loader, found]) => loader.load(found)),
    read: (name, file) => choose(name).then(([loader, found]) => loader.read(found, file)),
    resolveRoot: (name) => choose(name).then(([loader, found]) => loader.resolveRoot(found)),
    secrets: (name) => choose(name).then(([loader, found]) => loader.secrets?.(found) ?? []),
  };
}

export class SkillNotFoundError extends SkillstackError {
  constructor(name: string) {
    super('skill-not-found', message('skill-not-found.named', { name: JSON.stringify(name) }));
  }
}
