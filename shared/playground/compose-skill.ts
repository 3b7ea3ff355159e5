import { toSkillName } from '../skill/skill-name.ts';
import { yamlText } from '../skill/yaml-tree.ts';

export interface SkillParts {
  name: string;
  description: string;
  instructions: string;
}

/** A SKILL.md with valid frontmatter, whatever a model or a form gave for its parts. */
export function composeSkill(parts: SkillParts): { name: string; text: string } {
  const name = toSkillName(parts.name) || 'new-skill';
  const description = parts.description.trim().replace(/\s+/g, ' ');
  return {
    name,
    text: `---\nname: ${yamlText(name)}\ndescription: ${yamlText(description)}\n---\n\n${parts.instructions.trim()}\n`,
  };
}
