import { z } from 'zod';
import type { Stack } from '../../shared/stack/stack.ts';

const names = z.array(z.string());
const listEdits = z.object({ added: names, removed: names });
type ListEdits = z.infer<typeof listEdits>;

export const stackEditsSchema = z.object({
  order: names.optional(),
  switches: z.array(z.tuple([z.string(), z.boolean()])).optional(),
  block: listEdits.optional(),
  /** Null does away with the allow list. */
  allow: listEdits.nullable().optional(),
});

/** Differences and not a copy, so that applying them later keeps what has changed meanwhile. */
export type StackEdits = z.infer<typeof stackEditsSchema>;

const without = (list: string[], others: string[]): string[] => [
  ...new Set(list).difference(new Set(others)),
];

function listEditsBetween(saved: string[] | null, draft: string[]): ListEdits | undefined {
  const edits = { added: without(draft, saved ?? []), removed: without(saved ?? [], draft) };
  return saved && edits.added.length + edits.removed.length === 0 ? undefined : edits;
}

function editedList(list: string[], { added, removed }: ListEdits): string[] {
  return [...without(list, removed), ...without(added, list)];
}

export function stackEditsBetween(saved: Stack, draft: Stack): StackEdits {
  const order = draft.layers.map(({ name }) => name);
  const wasOn = new Map(saved.layers.map(({ name, enabled }) => [name, enabled]));
  return {
    order: order.some((name, index) => name !== saved.layers[index]?.name) ? order : undefined,
    switches: draft.layers
      .filter(({ name, enabled }) => enabled !== wasOn.get(name))
      .map(({ name, enabled }) => [name, enabled]),
    block: listEditsBetween(saved.block, draft.block),
    allow: draft.allow
      ? listEditsBetween(saved.allow, draft.allow)
      : saved.allow
        ? null
        : undefined,
  };
}

export function editedStack(
  saved: Stack,
  { order = [], switches, block, allow }: StackEdits,
): Stack {
  const reordered = order.flatMap((name) => saved.layers.filter((layer) => layer.name === name));
  const isOn = new Map(switches);
  return {
    ...saved,
    layers: saved.layers
      .map((layer) => (order.includes(layer.name) ? (reordered.shift() ?? layer) : layer))
      .map((layer) => ({ ...layer, enabled: isOn.get(layer.name) ?? layer.enabled })),
    block: block ? editedList(saved.block, block) : saved.block,
    allow: allow === undefined ? saved.allow : allow && editedList(saved.allow ?? [], allow),
  };
}
