import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { KEYWORD, type ModelChoice } from '../../shared/models/model-choice.ts';
import { runnerOf } from '../../shared/models/runners.ts';
import {
  MOST_COLUMNS,
  withStacks,
  type Chat,
  type ChatColumn,
  type ChatSetup,
} from '../../shared/playground/chat.ts';
import { api, orpc } from '../client/api.ts';
import { navigate, routeHash } from '../shell/navigation.ts';
import type { RouteTo } from '../shell/route.ts';
import { notifyError } from '../ui/notices.tsx';

type Route = RouteTo<'playground'>;

interface SetupState {
  /** Undefined while the chat or the default model is loading. */
  setup: ChatSetup | undefined;
  change: (change: Partial<ChatSetup>) => void;
  /** Opens a new chat with the same columns. */
  startNew: () => void;
  /** Opens the chat that a first message made. */
  becomeChat: (chat: string) => void;
}

export function copyColumn(column: ChatColumn): ChatColumn {
  return { ...column, id: crypto.randomUUID().slice(0, 8) };
}

function setupFor({ stacks = [], agentView, draftOf }: Route, model: ModelChoice): ChatSetup {
  const libraries: ChatColumn['library'][] = agentView
    ? [{ kind: 'agent', ...agentView }]
    : (stacks.length > 0 ? stacks.slice(0, MOST_COLUMNS) : [null]).map((id) => ({
        kind: 'stack',
        id,
      }));
  const columns = libraries.map((library, index) => ({
    id: String(index + 1),
    model,
    library,
    format: null,
  }));
  return { columns, workspace: null, drafts: draftOf ? [draftOf] : [], temporary: [] };
}

/** What the next message will run with: the chat's own choices, or those that the route asks for. */
export function useSetup(route: Route, chat: Chat | undefined): SetupState {
  const defaultModel = useQuery(orpc.models.defaultModel.queryOptions());

  const [edited, setEdited] = useState<{ place: string; setup: ChatSetup }>();
  const place = route.chat ?? routeHash(route);
  const fresh = defaultModel.isPending ? undefined : setupFor(route, defaultModel.data ?? KEYWORD);
  const chosen = edited?.place === place ? edited.setup : route.chat ? chat?.setup : fresh;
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
    change(change) {
      if (!setup) return;
      const changed = { ...setup, ...change };
      setEdited({ place, setup: changed });
      if (route.chat) api.chats.configure({ chat: route.chat, setup: changed }).catch(notifyError);
    },
    startNew() {
      const next = { screen: 'playground' } as const;
      // A lone column that gives no answers makes way for the default, which may be a model by now.
      const keepsColumns = setup?.columns.some(
        ({ model }, index) => index > 0 || runnerOf(model).doesTasks,
      );
      const columns = keepsColumns ? setup?.columns : undefined;
      setEdited(
        columns && {
          place: routeHash(next),
          setup: { columns, workspace: null, drafts: [], temporary: [] },
        },
      );
      navigate(next);
    },
    becomeChat(id) {
      if (setup) setEdited({ place: id, setup });
      navigate({ screen: 'playground', chat: id, skill: route.skill }, { replace: true });
    },
  };
}
