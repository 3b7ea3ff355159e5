import type { Visibility } from '../../../shared/stack/stack.ts';
import { visibilityCheck } from '../../../shared/stack/precedence.ts';
import { SkillNotFoundError, type SkillLoader } from './loader.ts';

/** Hidden is the same as missing, in every call and every error. */
function createFilterLoader(inner: SkillLoader, lists: () => Visibility): SkillLoader {
  function visible(name: string): string {
    if (visibilityCheck(lists())(name)) throw new SkillNotFoundError(name);
    return name;
  }

  return {
    async list() {
      const hiddenBy = visibilityCheck(lists());
      return (await inner.list()).filter(({ name }) => !hiddenBy(name));
    },
    load: async (name) => inner.load(visible(name)),
    read: async (name, file) => inner.read(visible(name), file),
    resolveRoot: async (name) => inner.resolveRoot(visible(name)),
  };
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
