import { use, useEffectEvent, useLayoutEffect, useRef, type ReactElement } from 'react';
import { KeptTexts } from './kept-texts.tsx';
import { languageOf, monaco, SHARED_OPTIONS, useMonacoTheme } from './setup.ts';
import { editBetween, followChanges, spansIn, withLineEnd } from './source-text.ts';

export interface CodeEditorProps {
  value: string;
  /** Leave it out for a read-only view. */
  onChange?: ((value: string) => void) | undefined;
  /** Chooses the colours: `SKILL.md`, `scripts/run.py`, `request.json`. */
  fileName: string;
  /** What a screen reader calls it. */
  label: string;
  /** By default it fills its parent, which must then have a height. */
  height?: number | string;
  /** Inside `KeepTexts`, the undo history and the cursor are kept under this name. */
  keepAs?: string;
  onEditor?: (editor: monaco.editor.IStandaloneCodeEditor | null) => void;
}

export function MonacoCodeEditor({
  value,
  onChange,
  fileName,
  label,
  height = '100%',
  keepAs,
  onEditor,
}: CodeEditorProps): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  /** The text as its owner has it. Null while a new `value` is being put in. */
  const source = useRef<string | null>(value);
  const report = useEffectEvent((text: string) => onChange?.(text));
  const announce = useEffectEvent(() => onEditor?.(editor.current));
  const keptTexts = use(KeptTexts);
  useMonacoTheme();

  useLayoutEffect(() => {
    if (!element.current) return undefined;
    const kept = keepAs === undefined ? undefined : keptTexts?.get(keepAs);
    if (kept) source.current = kept.source;
    const model =
      kept?.model ?? monaco.editor.createModel(source.current ?? '', languageOf(fileName));
    const created = monaco.editor.create(element.current, {
      ...SHARED_OPTIONS,
      model,
      tabSize: 2,
      wordBasedSuggestions: 'off',
    });
    created.restoreViewState(kept?.view ?? null);
    const listener = model.onDidChangeContent(({ changes }) => {
      if (source.current === null) return;
      source.current = followChanges(source.current, changes, model.getValue());
      report(source.current);
    });
    editor.current = created;
    announce();
    return () => {
      editor.current = null;
      announce();
      listener.dispose();
      const view = created.saveViewState();
      created.dispose();
      if (keepAs === undefined || !keptTexts) model.dispose();
      else keptTexts.set(keepAs, { model, view, source: source.current ?? '' });
    };
  }, [fileName, keepAs, keptTexts]);

  useLayoutEffect(() => {
    const model = editor.current?.getModel();
    if (!model || value === source.current) return;
    const shown = model.getValue();
    const edit = editBetween(shown, withLineEnd(value, model.getEOL()));
    source.current = null;
    // As an edit, so that Undo takes it back.
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: spansIn(shown)(edit), text: edit.text }], () => null);
    model.pushStackElement();
    source.current = value;
  }, [value, fileName, keepAs]);

  const readOnly = !onChange;
  useLayoutEffect(
    () => editor.current?.updateOptions({ readOnly, ariaLabel: label }),
    [readOnly, label, fileName, keepAs],
  );

  return <div ref={element} style={{ height, minWidth: 0 }} />;
}
