import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { api } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import type { Route } from '../shell/route.ts';
import type { OpenedSkill } from './standing-banners.tsx';
import type { DraftStore } from './draft-store.ts';

interface OpenPlace {
  path: string;
  file?: string | undefined;
}

/** Null to stay: the skill is back, was never shown, or has left unsaved text behind. */
async function wayOn(
  { path, file }: OpenPlace,
  shown: OpenedSkill | undefined,
  store: DraftStore,
): Promise<Route | null> {
  const now = await api.editor.pathNow({ path });
  await store.sync();
  if (now === path) return null;
  if (now !== null) {
    // The core took the drafts along. What is left here was typed while the skill moved.
    for (const draft of store.all().values()) {
      await api.editor.keepDraft({ path: now, ...draft });
      store.set(draft.file, null);
    }
    return { screen: 'editor', path: now, file };
  }
  if (!shown || store.all().size > 0) return null;
  return { screen: 'library', skill: (await api.library.skill({ name: shown.name }))?.name };
}

/** Follows a skill that has left its path, or leaves the editor. Returns whether it is about to do so. */
export function useFollowSkill(
  open: OpenPlace,
  isGone: boolean,
  shown: OpenedSkill | undefined,
  store: DraftStore,
): boolean {
  const { data: next, isLoading } = useQuery({
    queryKey: ['editor-way-on', open.path, isGone],
    queryFn: () => wayOn(open, shown, store),
    enabled: isGone,
    gcTime: 0,
  });
  useEffect(() => {
    if (next) navigate(next, { replace: true });
  }, [next]);
  return isLoading || Boolean(next);
}

/** When the open file goes, shows the one that came in its place, or else SKILL.md. */
export function useFollowFile(
  file: string,
  files: readonly string[],
  hasDraft: boolean,
  onShow: (file?: string) => void,
): void {
  const before = useRef<readonly string[]>([]);
  const show = useEffectEvent(onShow);
  useEffect(() => {
    if (files.includes(file)) before.current = files;
    else if (before.current.includes(file) && !hasDraft) {
      const added = [...new Set(files).difference(new Set(before.current))];
      show(added.length === 1 ? added[0] : undefined);
    }
  }, [file, files, hasDraft]);
}
