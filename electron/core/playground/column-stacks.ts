import type { Chat, ChatColumn } from '../../../shared/playground/chat.ts';
import type { Foundation } from '../foundation.ts';
import type { TurnStore } from './turn-store.ts';

/** For each column that names no stack, the one that its last turn used, if that is still saved. */
export function stacksInUse(
  chat: string,
  columns: readonly ChatColumn[],
  { stacks, turnStore }: Pick<Foundation, 'stacks'> & { turnStore: TurnStore },
): Chat['stacksInUse'] {
  const unnamed = columns.filter(({ library }) => library.kind === 'stack' && library.id === null);
  const entries = unnamed.flatMap((column): [string, string][] => {
    const last = turnStore.of(chat).findLast((turn) => turn.column === column.id);
    const used = last && turnStore.library(last.id)?.source;
    const stack = stacks.list().find(({ id }) => used?.kind === 'stack' && used.id === id);
    return stack ? [[column.id, stack.id]] : [];
  });
  return Object.fromEntries(entries);
}
