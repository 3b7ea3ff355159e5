import { message } from '../../../shared/messages/message.ts';
import type { Problem } from '../../../shared/skill/problem.ts';
import { nameSet, type Resolution } from '../../../shared/stack/precedence.ts';
import type { Visibility } from '../../../shared/stack/stack.ts';

/** What is left of a name when capitals, spaces, hyphens and underscores are ignored. */
const looseForm = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/**
 * Names on the allow and block lists that match no skill, but nearly match one. Each is a warning on
 * that skill, which is then offered, or hidden, against its owner's wish.
 */
export function listProblems(stack: Visibility, resolutions: readonly Resolution[]): Problem[] {
  if (stack.block.length + (stack.allow?.length ?? 0) === 0) return [];
  const names = nameSet(resolutions.map(({ name }) => name));
  let byLooseForm: Map<string, Resolution[]> | undefined;
  return (['block', 'allow'] as const).flatMap((list) => {
    const listed = nameSet(stack[list] ?? []);
    return [...listed.difference(names)].flatMap((typed) => {
      byLooseForm ??= Map.groupBy(resolutions, ({ name }) => looseForm(name));
      return (byLooseForm.get(looseForm(typed)) ?? []).flatMap(({ name, winner }): Problem[] => {
        if (!winner || listed.has(name.normalize())) return [];
        return [
          {
            code: 'near-miss',
            severity: 'warning',
            message: message(`near-miss.${list}`, { typed, name }),
            path: winner.path,
          },
        ];
      });
    });
  });
}
