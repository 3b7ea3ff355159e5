import type { RouteTo } from '../shell/route.ts';

export function AgentsScreen(_props: { route: RouteTo<'agents'> }): null {
  return null;
}
