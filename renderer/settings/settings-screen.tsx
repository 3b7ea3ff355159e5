import type { RouteTo } from '../shell/route.ts';

export function SettingsScreen(_props: { route: RouteTo<'settings'> }): null {
  return null;
}
