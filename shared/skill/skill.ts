import type { Problem } from './problem.ts';

export const SKILL_FILE = 'SKILL.md';

/** What the frontmatter of a skill that loads says. */
export interface SkillFields {
  name: string;
  description: string;
  license?: string;
  compatibility?: string;
  metadata: Record<string, string>;
  allowedTools: string[];
  /** `disable-model-invocation`: left out of the listing, but the user can attach it. */
  manualOnly: boolean;
  /** Keys that the specification does not know, passed through. */
  extra: Record<string, unknown>;
}

/** One skill folder in one layer, whether or not it loads. */
export interface SkillCopy {
  /** The declared name, or the folder's where none can be read. */
  name: string;
  layer: string;
  /** Where its SKILL.md is: absolute on disk, else a URL. The API names a copy by this. */
  path: string;
  /** Its folder and its SKILL.md within the layer's backend. */
  folder: string;
  file: string;
  /** Its folder with links resolved, for a skill on disk. */
  realFolder?: string | undefined;
  /** Null when it is broken; `problems` then holds an error. */
  fields: SkillFields | null;
  problems: Problem[];
  size: number;
  /** Changes whenever its SKILL.md does. */
  stamp: string;
}

/** A skill that an agent can get. */
export interface SkillInfo extends SkillFields {
  layer: string;
  path: string;
}
