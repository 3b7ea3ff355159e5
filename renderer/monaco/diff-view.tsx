import { lazy, Suspense, type ReactElement } from 'react';
import type { DiffViewProps } from './monaco-diff-view.tsx';
import { MonacoLoading } from './monaco-loading.tsx';

const Loaded = lazy(async () => ({
  default: (await import('./monaco-diff-view.tsx')).MonacoDiffView,
}));

/** Monaco is 4 MB, so it loads when it is first shown. */
export function DiffView(props: DiffViewProps): ReactElement {
  return (
    <Suspense fallback={<MonacoLoading height={props.height} />}>
      <Loaded {...props} />
    </Suspense>
  );
}
