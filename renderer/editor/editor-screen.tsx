import type { RouteTo } from '../shell/route.ts';

export function EditorScreen(_props: { route: RouteTo<'editor'> }): null {
  return null;
}
