import type { ReactElement } from 'react';
import type { RouteTo } from '../shell/route.ts';
import { Page } from '../ui/page.tsx';

export function LibraryScreen({ route }: { route: RouteTo<'library'> }): ReactElement {
  return <Page title="Library">{route.skill}</Page>;
}
