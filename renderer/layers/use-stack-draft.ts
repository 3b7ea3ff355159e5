import { arrayMove } from '@dnd-kit/sortable';
import { useState } from 'react';
import type { StackPatch } from '../../shared/stack/stack-schema.ts';
import type { Stack, Visibility } from '../../shared/stack/stack.ts';

interface Edits extends Partial<Visibility> {
  order?: string[];
  switches?: ReadonlyMap<string, boolean>;
}

export interface StackDraft {
  /** The saved stack with the edits on top. */
  draft: Stack;
  /** What differs from the saved stack, or null if nothing does. */
  patch: StackPatch | null;
  /** By position, lowest first. */
  move: (from: number, to: number) => void;
  setEnabled: (layer: string, enabled: boolean) => void;
  setLists: (lists: Partial<Visibility>) => void;
  discard: () => void;
}

/** It holds edits and not a copy, so a layer that is added or updated meanwhile is not undone. */
export function useStackDraft(saved: Stack): StackDraft {
  const [{ order = [], switches, ...lists }, setEdits] = useState<Edits>({});
  const edit = (edits: Edits): void => setEdits((earlier) => ({ ...earlier, ...edits }));

  const reordered = order.flatMap((name) => saved.layers.filter((layer) => layer.name === name));
  const layers = saved.layers
    .map((layer) => (order.includes(layer.name) ? (reordered.shift() ?? layer) : layer))
    .map((layer) => ({ ...layer, enabled: switches?.get(layer.name) ?? layer.enabled }));
  const draft = { ...saved, ...lists, layers };
  const changed = (['layers', 'allow', 'block'] as const).filter(
    (key) => JSON.stringify(draft[key]) !== JSON.stringify(saved[key]),
  );

  return {
    draft,
    patch: changed.length > 0 ? Object.fromEntries(changed.map((key) => [key, draft[key]])) : null,
    move: (from, to) => edit({ order: arrayMove(layers, from, to).map(({ name }) => name) }),
    setEnabled: (layer, enabled) => edit({ switches: new Map(switches).set(layer, enabled) }),
    setLists: edit,
    discard: () => setEdits({}),
  };
}
