import * as monaco from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite makes the export
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/css/register';
import 'monaco-editor/languages/definitions/html/register';
import 'monaco-editor/languages/definitions/ini/register';
import 'monaco-editor/languages/definitions/javascript/register';
import 'monaco-editor/languages/definitions/markdown/register';
import 'monaco-editor/languages/definitions/powershell/register';
import 'monaco-editor/languages/definitions/python/register';
import 'monaco-editor/languages/definitions/shell/register';
import 'monaco-editor/languages/definitions/sql/register';
import 'monaco-editor/languages/definitions/typescript/register';
import 'monaco-editor/languages/definitions/xml/register';
import 'monaco-editor/languages/definitions/yaml/register';
import './quick-fix-menu.css';
import { useComputedColorScheme } from '@mantine/core';
import { useLayoutEffect } from 'react';
import { SKILL_FILE } from '../../shared/skill/skill.ts';

import { theme } from '../ui/theme.ts';

export { monaco };
export const SKILL_LANGUAGE = 'skill';

globalThis.MonacoEnvironment = { getWorker: (): Worker => new EditorWorker() };

// Markdown alone would show the frontmatter as a heading.
monaco.languages.register({ id: SKILL_LANGUAGE });
const SKILL_TOKENS: monaco.languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/^---\s*$/, { token: 'comment', switchTo: '@frontmatter', nextEmbedded: 'yaml' }],
      [/\S/, { token: '@rematch', switchTo: '@body', nextEmbedded: 'markdown' }],
    ],
    frontmatter: [[/^---\s*$/, { token: '@rematch', switchTo: '@closing', nextEmbedded: '@pop' }]],
    closing: [[/^---\s*$/, { token: 'comment', switchTo: '@body', nextEmbedded: 'markdown' }]],
    // Monarch demands a way out of an embedded language. This one never matches.
    body: [[/[^\s\S]/, { token: '', nextEmbedded: '@pop' }]],
  },
};
monaco.languages.registerTokensProviderFactory(SKILL_LANGUAGE, {
  async create() {
    // The two load lazily, and lines that were coloured before they arrived would stay plain.
    await Promise.all(
      ['yaml', 'markdown'].map((language) => monaco.editor.colorize('', language, {})),
    );
    return SKILL_TOKENS;
  },
});

// Ctrl+K opens the app's palette; Monaco would take it for the start of a chord.
monaco.editor.addKeybindingRule({
  keybinding: monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyK,
  command: null,
});

type Palette = Record<'background' | 'faint' | 'key' | 'text' | 'word', string>;

/** Monaco's own colours fail the contrast check, above all on the tints of a difference. */
function defineTheme(
  name: string,
  base: 'vs' | 'vs-dark',
  { background, faint, key, text, word }: Palette,
): void {
  monaco.editor.defineTheme(name, {
    base,
    inherit: true,
    rules: [
      { token: 'type', foreground: key },
      { token: 'comment', foreground: faint },
      ...['string', 'string.yaml', 'string.sql', 'attribute.name', 'number'].map((token) => ({
        token,
        foreground: text,
      })),
      ...['keyword', 'variable', 'tag'].map((token) => ({ token, foreground: word })),
    ],
    colors: {
      'editor.background': background,
      'diffEditor.insertedLineBackground': '#2ea04314',
      'diffEditor.insertedTextBackground': '#2ea04324',
      'diffEditor.removedLineBackground': '#f8514914',
      'diffEditor.removedTextBackground': '#f8514924',
      'scrollbarSlider.background': `${faint}40`,
      'editorLineNumber.foreground': faint,
      'editorLineNumber.dimmedForeground': faint,
    },
  });
}
defineTheme('skillstack-light', 'vs', {
  background: '#ffffff',
  faint: '#4a505a',
  key: '#09554f',
  text: '#7d2c12',
  word: '#293da3',
});
defineTheme('skillstack-dark', 'vs-dark', {
  background: '#1a1c22',
  faint: '#a9afbc',
  key: '#63d6c0',
  text: '#e8b48f',
  word: '#9fb3ff',
});

/** Call it before creating an editor, so that the first paint has the right colours. */
export function useMonacoTheme(): void {
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  useLayoutEffect(() => monaco.editor.setTheme(`skillstack-${scheme}`), [scheme]);
}

export function languageOf(path: string): string {
  const name = path.toLowerCase().split(/[\\/]/).at(-1) ?? '';
  if (name === SKILL_FILE.toLowerCase()) return SKILL_LANGUAGE;
  // Monaco's JSON support needs a worker of its own; JavaScript's colours fit as well.
  if (/\.json[lc]?$/.test(name)) return 'javascript';
  const known = monaco.languages
    .getLanguages()
    .find(({ extensions }) => extensions?.some((end) => name.endsWith(end)));
  return known?.id ?? 'plaintext';
}

export const SHARED_OPTIONS: monaco.editor.IEditorOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: theme.fontFamilyMonospace,
  fontSize: 13,
  hideCursorInOverviewRuler: true,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  occurrencesHighlight: 'off',
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: {
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    alwaysConsumeMouseWheel: false,
    useShadows: false,
  },
  stickyScroll: { enabled: false },
  // Skills are prose in any language: only invisible characters deserve a mark.
  unicodeHighlight: { ambiguousCharacters: false, nonBasicASCII: false, invisibleCharacters: true },
  unusualLineTerminators: 'off',
  wordWrap: 'on',
};
