import type { RouteTo } from '../shell/route.ts';

export function LayersScreen(_props: { route: RouteTo<'layers'> }): null {
  return null;
}
