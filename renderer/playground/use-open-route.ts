import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { orpc } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import type { RouteTo } from '../shell/route.ts';
import { NEW_CHAT_ROUTE, routeToOpen } from './new-chat.ts';
import { unsent, useUnsent } from './use-unsent.ts';

type Route = RouteTo<'playground'>;

/** Leads a route with no details to the chat that was open last, or else to the latest one. */
export function useOpenRoute(route: Route): Route | undefined {
  const known = useUnsent((state) => routeToOpen(route, state));
  const list = useQuery(orpc.chats.list.queryOptions({ input: {}, enabled: !known }));
  const { isPending } = list;
  const chat = list.data?.chats[0]?.id;
  const latest = useMemo((): Route | undefined => {
    if (isPending) return undefined;
    return chat ? { screen: 'playground', chat } : NEW_CHAT_ROUTE;
  }, [isPending, chat]);
  const open = known ?? latest;

  useEffect(() => {
    if (!open) return;
    unsent.update({ lastRoute: open });
    if (open !== route) navigate(open, { replace: true });
  }, [open, route]);
  return open;
}
