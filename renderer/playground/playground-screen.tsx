import type { RouteTo } from '../shell/route.ts';

export function PlaygroundScreen(_props: { route: RouteTo<'playground'> }): null {
  return null;
}
