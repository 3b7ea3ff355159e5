import { basename, dirname } from 'node:path';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { faultOf } from '../../../shared/stack/precedence.ts';
import type { LayerView } from './stack-view.ts';

/** Finds copies that do not load. The name of one may be cut short or unreadable, so its folder's counts too. */
export interface BrokenCopies {
  /** The highest that goes by one of these names. */
  highest(...names: (string | undefined)[]): SkillCopy | undefined;
  /** The one that would override this winner if it loaded. `formerFolder` is where the skill last came from. */
  above(winner: SkillCopy, formerFolder?: string): SkillCopy | undefined;
}

export function createBrokenCopies(layers: readonly LayerView[]): BrokenCopies {
  const heights = new Map(layers.map(({ layer }, height) => [layer.name, height]));
  const heightOf = ({ layer }: SkillCopy): number => heights.get(layer) ?? -1;
  const byName = new Map<string | undefined, SkillCopy>();
  for (const copy of layers.flatMap(({ copies }) => copies.filter(({ fields }) => !fields)))
    byName.set(copy.name, copy).set(basename(dirname(copy.path)), copy);

  const highest: BrokenCopies['highest'] = (...names) =>
    names
      .flatMap((name) => byName.get(name) ?? [])
      .sort((left, right) => heightOf(right) - heightOf(left))[0];
  return {
    highest,
    above(winner, formerFolder) {
      const found = highest(winner.name, formerFolder);
      return found && heightOf(found) > heightOf(winner) ? found : undefined;
    },
  };
}

export const standInWarning = (winner: SkillCopy, override: SkillCopy): Message =>
  message('publish.stands-in', {
    name: winner.name,
    layer: override.layer,
    lower: winner.layer,
    fault: faultOf(override) ?? '',
  });
