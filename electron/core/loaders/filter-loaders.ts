import type { SkillInfo } from '../../../shared/skill/skill.ts';
import { visibilityCheck } from '../../../shared/stack/precedence.ts';
import type { Visibility } from '../../../shared/stack/stack.ts';
import { forwardingLoader, SkillNotFoundError, type SkillLoader } from './loader.ts';

/** Hidden is the same as missing, in every call and every error. */
function createFilterLoader(inner: SkillLoader, lists: () => Visibility): SkillLoader {
  async function list(): Promise<SkillInfo[]> {
    const hiddenBy = visibilityCheck(lists());
    return (await inner.list()).filter(({ name }) => !hiddenBy(name));
  }

  return forwardingLoader(list, async (name) => {
    if (visibilityCheck(lists())(name)) throw new SkillNotFoundError(name);
    return [inner, name];
  });
}

/** Only these names; null means all. The list is held by reference, so a change counts at once. */
export function createAllowLoader(
  inner: SkillLoader,
  names: readonly string[] | ReadonlySet<string> | null,
): SkillLoader {
  return createFilterLoader(inner, () => ({ allow: names && [...names], block: [] }));
}

/** All but these names. The list is held by reference, so a change counts at once. */
export function createBlockLoader(
  inner: SkillLoader,
  names: readonly string[] | ReadonlySet<string>,
): SkillLoader {
  return createFilterLoader(inner, () => ({ allow: null, block: [...names] }));
}
