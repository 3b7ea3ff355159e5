import type { SkillInfo } from '../../../shared/skill/skill.ts';
import { foldForSearch } from './chat-store.ts';

const MOST_COMPLETIONS = 8;

export type Completion = Pick<SkillInfo, 'name' | 'layer' | 'description'>;

/** The names that hold what was typed after `/`. Those that start with it come first. */
export function completeName(skills: readonly SkillInfo[], typed: string): Completion[] {
  const wanted = foldForSearch(typed);
  return skills
    .map((skill) => ({ skill, at: foldForSearch(skill.name).indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((left, right) => Math.sign(left.at) - Math.sign(right.at))
    .slice(0, MOST_COMPLETIONS)
    .map(({ skill: { name, layer, description } }) => ({ name, layer, description }));
}
