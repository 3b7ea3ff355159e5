import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type KeyboardEvent } from 'react';
import type { ChatSetup } from '../../shared/playground/chat.ts';
import { orpc, type Outputs } from '../client/api.ts';
import { isEnter } from '../ui/keys.ts';

/** The `/name` that ends at the caret. Names are short, so a long paste need not be searched. */
const SLASH_WORD = /(?<=^|\s)[/／]([^\s/]*)$/u;
const LOOK_BACK = 200;

export interface Completion {
  options: Outputs['chats']['complete'];
  active: number;
  choose: (name: string) => void;
  /** Returns whether the key was for the list. */
  handleKey: (event: KeyboardEvent) => boolean;
}

export function useCompletion(
  setup: ChatSetup,
  text: string,
  caret: number,
  replace: (text: string, caret: number) => void,
): Completion {
  const [moved, setMoved] = useState({ text, index: 0 });
  const [dismissedAt, setDismissedAt] = useState<string>();
  const typed = SLASH_WORD.exec(text.slice(Math.max(0, caret - LOOK_BACK), caret))?.[1];
  const isWanted = typed !== undefined && dismissedAt !== text;
  const query = useQuery(
    orpc.chats.complete.queryOptions({
      input: { setup, typed: typed ?? '' },
      enabled: isWanted,
      placeholderData: keepPreviousData,
      meta: { follows: ['library'] },
    }),
  );
  // What is left of the last answer must still fit, or a quick Enter would take the wrong skill.
  const stillFits = ({ name }: { name: string }): boolean =>
    !query.isPlaceholderData || name.includes(typed ?? '');
  const options = isWanted ? (query.data ?? []).filter(stillFits) : [];
  const active = moved.text === text ? moved.index : 0;

  function choose(name: string): void {
    const before = `${text.slice(0, caret - (typed?.length ?? 0))}${name} `;
    replace(before + text.slice(caret), before.length);
  }

  function handleKey(event: KeyboardEvent): boolean {
    const option = options[active];
    if (!option || event.nativeEvent.isComposing) return false;
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    if (step !== 0) setMoved({ text, index: (active + step + options.length) % options.length });
    else if (event.key === 'Escape') setDismissedAt(text);
    else if (event.key === 'Tab' || isEnter(event)) choose(option.name);
    else return false;
    event.preventDefault();
    return true;
  }

  return { options, active, choose, handleKey };
}
