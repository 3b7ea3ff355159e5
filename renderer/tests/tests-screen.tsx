import type { RouteTo } from '../shell/route.ts';

export function TestsScreen(_props: { route: RouteTo<'tests'> }): null {
  return null;
}
