import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { KEYWORD } from '../../shared/models/model-choice.ts';
import { runnerOf } from '../../shared/models/runners.ts';
import {
  withStacks,
  type Chat,
  type ChatColumn,
  type ChatSetup,
} from '../../shared/playground/chat.ts';
import { api, orpc } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import type { RouteTo } from '../shell/route.ts';
import { notifyError } from '../ui/notices.tsx';
import { editNewChat, NEW_CHAT_ROUTE, newChatSetup } from './new-chat.ts';
import { unsent, useUnsent } from './use-unsent.ts';

type Route = RouteTo<'playground'>;

/** Give a function when the change may come late, as from an Undo. */
export type ChangeSetup = (
  change: Partial<ChatSetup> | ((setup: ChatSetup) => Partial<ChatSetup>),
) => void;

interface SetupState {
  /** Undefined while the chat or the default model is loading. */
  setup: ChatSetup | undefined;
  change: ChangeSetup;
  /** Opens the new chat. It has the same columns, unless the user has already chosen others for it. */
  startNew: () => void;
  /** Opens the chat that a first message made. */
  becomeChat: (chat: string, sent: ChatSetup) => void;
}

export function copyColumn(column: ChatColumn): ChatColumn {
  return { ...column, id: crypto.randomUUID().slice(0, 8) };
}

/** What the next message will run with: the chat's own choices, or those that the route asks for. */
export function useSetup(route: Route, chat: Chat | undefined): SetupState {
  const defaultModel = useQuery(orpc.models.defaultModel.queryOptions());

  const newChat = useUnsent((state) => state.newChat);
  const inherited = useUnsent((state) => state.inherited);
  const [edited, setEdited] = useState<{ chat: string; setup: ChatSetup }>();
  const fresh = defaultModel.isPending
    ? undefined
    : newChatSetup(route, defaultModel.data ?? KEYWORD, { newChat, inherited });
  const own = edited && edited.chat === route.chat ? edited.setup : chat?.setup;
  const chosen = route.chat ? own : fresh;
  const stacksInUse = chat?.stacksInUse;
  const setup = useMemo(
    () =>
      chosen && {
        ...chosen,
        columns: withStacks(chosen.columns, (column) => stacksInUse?.[column]),
      },
    [chosen, stacksInUse],
  );

  return {
    setup,
    change(given) {
      if (!setup) return;
      const change = typeof given === 'function' ? given(setup) : given;
      if (!route.chat)
        return unsent.update({ newChat: editNewChat(route, unsent.get().newChat, change) });
      const changed = { chat: route.chat, setup: { ...setup, ...change } };
      setEdited(changed);
      api.chats.configure(changed).catch(notifyError);
    },
    startNew() {
      // A lone column that gives no answers makes way for the default, which may be a model by now.
      const keepsColumns = setup?.columns.some(
        ({ model }, index) => index > 0 || runnerOf(model).doesTasks,
      );
      unsent.update({ inherited: keepsColumns ? setup?.columns : undefined });
      navigate(NEW_CHAT_ROUTE);
    },
    becomeChat(id, sent) {
      setEdited({ chat: id, setup: sent });
      navigate({ screen: 'playground', chat: id, skill: route.skill }, { replace: true });
    },
  };
}
