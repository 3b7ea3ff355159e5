import { createContext, useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { monaco } from './setup.ts';

/** A text that is not on screen, with its undo history and its cursor. */
interface KeptText {
  model: monaco.editor.ITextModel;
  view: monaco.editor.ICodeEditorViewState | null;
  source: string;
}

export const KeptTexts = createContext<Map<string, KeptText> | null>(null);

/** For as long as this is shown, a code editor with `keepAs` comes back as it was left. */
export function KeepTexts({ children }: { children: ReactNode }): ReactElement {
  const [kept] = useState(() => new Map<string, KeptText>());
  useEffect(
    () => () => {
      for (const { model } of kept.values()) model.dispose();
      kept.clear();
    },
    [kept],
  );
  return <KeptTexts value={kept}>{children}</KeptTexts>;
}
