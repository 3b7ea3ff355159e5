import type { ModelChoice } from '../../shared/models/model-choice.ts';
import { MOST_COLUMNS, type ChatColumn, type ChatSetup } from '../../shared/playground/chat.ts';
import type { RouteTo } from '../shell/route.ts';
import { messageBox, NEW_CHAT, type UnsentState } from './unsent.ts';

type Route = RouteTo<'playground'>;
type Kept = UnsentState['newChat'];

export const NEW_CHAT_ROUTE = { screen: 'playground', isNew: true } as const;

function askedBy({ stacks, agentView, draftOf }: Route): string {
  return JSON.stringify([stacks, agentView, draftOf]);
}

/** There is one unsent new chat. It keeps the user's choices, but for what another route asks for. */
function editsFor(route: Route, kept: Kept): Partial<ChatSetup> {
  if (!kept || kept.asked === askedBy(route)) return kept?.edits ?? {};
  const { columns, drafts: _drafts, ...rest } = kept.edits;
  return !columns || route.stacks || route.agentView ? rest : { ...rest, columns };
}

export function editNewChat(route: Route, kept: Kept, change: Partial<ChatSetup>): Kept {
  return { asked: askedBy(route), edits: { ...editsFor(route, kept), ...change } };
}

export function newChatSetup(
  route: Route,
  model: ModelChoice,
  { newChat, inherited }: Pick<UnsentState, 'newChat' | 'inherited'>,
): ChatSetup {
  const { stacks = [], agentView, draftOf, isNew } = route;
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
  return {
    columns: (isNew && inherited) || columns,
    workspace: null,
    drafts: draftOf ? [draftOf] : [],
    temporary: [],
    ...editsFor(route, newChat),
  };
}

/** The route itself if it says what to open, or else where the user left off, if this page knows. */
export function routeToOpen(route: Route, state: UnsentState): Route | undefined {
  if (Object.entries(route).some(([key, value]) => key !== 'screen' && value !== undefined))
    return route;
  const isBegun =
    state.newChat || state.texts[messageBox(NEW_CHAT)] || state.attachments[NEW_CHAT]?.length;
  return state.lastRoute ?? (isBegun ? NEW_CHAT_ROUTE : undefined);
}
