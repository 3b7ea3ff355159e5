import { userError } from '../../../shared/errors.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Foundation } from '../foundation.ts';
import type { StackView } from '../library/index.ts';
import type { TurnStore } from './turn-store.ts';

export interface LoadedCopy {
  copy: SkillCopy;
  /** A saved stack that holds it. */
  view: StackView;
}

/** The copy that a turn loaded, as it is now: it may have another name, or be in another layer. */
export async function findLoadedCopy(
  turn: number,
  skill: string,
  { library, stacks, turnStore }: Pick<Foundation, 'library' | 'stacks'> & { turnStore: TurnStore },
): Promise<LoadedCopy> {
  const path = turnStore.copyPath(turn, skill);
  if (path === null) throw userError('skill-not-found.deleted-since', { skill });
  const source = turnStore.library(turn)?.source;
  const own = stacks.list().filter(({ id }) => source?.kind === 'stack' && source.id === id);
  for (const stack of [...own, stacks.active(), ...stacks.list()]) {
    const view = await library.view(stack);
    const copy = view.layers.flatMap(({ copies }) => copies).find((other) => other.path === path);
    if (copy) return { copy, view };
  }
  throw userError('skill-not-found.in-no-stack', { skill });
}
