import { lazy, Suspense, type ReactElement } from 'react';
import type { CodeEditorProps } from './monaco-code-editor.tsx';
import { MonacoLoading } from './monaco-loading.tsx';

const Loaded = lazy(async () => ({
  default: (await import('./monaco-code-editor.tsx')).MonacoCodeEditor,
}));

/** Monaco is 4 MB, so it loads when it is first shown. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  return (
    <Suspense fallback={<MonacoLoading height={props.height} />}>
      <Loaded {...props} />
    </Suspense>
  );
}
