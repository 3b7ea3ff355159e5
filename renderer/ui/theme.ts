import { createTheme, type CSSVariablesResolver } from '@mantine/core';
import { locale, t } from './words.ts';

const CJK =
  // not-words: names of fonts
  '"PingFang SC", "Microsoft YaHei UI", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC"';
const QUOTES = new Intl.Locale(locale).language === 'zh' ? '"Wide Quotes", ' : '';
const FONT = `${QUOTES}"Inter Variable", system-ui, ${CJK}, sans-serif`;
const compact = { defaultProps: { size: 'xs' } };
const dialog = {
  defaultProps: { closeButtonProps: { 'aria-label': t('common.close') } },
  styles: { title: { fontWeight: 600, fontSize: 15 } },
};

export const theme = createTheme({
  primaryColor: 'indigo',
  // Lighter shades fail the contrast check under white text.
  primaryShade: 8,
  colors: {
    dark: [
      '#e4e6eb',
      '#c3c7d1',
      '#a3a9b7',
      '#737a8a',
      '#373b46',
      '#2c3039',
      '#23262e',
      '#1a1c22',
      '#15171c',
      '#101115',
    ],
  },
  fontFamily: FONT,
  fontFamilyMonospace: `ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", ${CJK}, monospace`,
  fontSizes: { xs: '0.78125rem', sm: '0.84375rem', md: '0.9375rem' },
  headings: {
    fontFamily: FONT,
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.25rem' },
      h2: { fontSize: '1.0625rem' },
      h3: { fontSize: '0.9375rem' },
      h4: { fontSize: '0.875rem' },
    },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    // Mantine centres the spinner in its transition, which it skips for those who ask for less motion.
    Button: { ...compact, styles: { loader: { transform: 'translate(-50%, -50%)' } } },
    TextInput: compact,
    Textarea: compact,
    PasswordInput: compact,
    NumberInput: compact,
    Select: compact,
    MultiSelect: compact,
    TagsInput: compact,
    Autocomplete: compact,
    Checkbox: compact,
    Radio: compact,
    SegmentedControl: { ...compact, styles: { label: { paddingInline: 9, fontWeight: 500 } } },
    Switch: { defaultProps: { withThumbIndicator: false } },
    Text: { defaultProps: { size: 'sm' } },
    Anchor: { defaultProps: { size: 'sm' } },
    Badge: {
      defaultProps: { variant: 'light', radius: 'sm' },
      styles: { root: { textTransform: 'none', fontWeight: 600, letterSpacing: 0 } },
    },
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Tooltip: { defaultProps: { openDelay: 300, multiline: true, maw: 340, fz: 'xs' } },
    Menu: {
      // A menu that fits neither below its button nor above it moves over the button, and then scrolls.
      defaultProps: {
        shadow: 'md',
        withInitialFocusPlaceholder: false,
        middlewares: { shift: { crossAxis: true } },
      },
      styles: { dropdown: { maxHeight: 'calc(100dvh - 10px)', overflowY: 'auto' } },
    },
    Modal: dialog,
    Drawer: dialog,
    Alert: { defaultProps: { p: 'sm' } },
    Notification: {
      defaultProps: { withBorder: true, closeButtonProps: { 'aria-label': t('shell.dismiss') } },
    },
  },
});

/** Mantine's own text shades of these are too pale to read on white or on their tint. */
const READABLE_TEXT = {
  red: '#b42318',
  orange: '#a8400a',
  yellow: '#7d5200',
  green: '#1b6e30',
  teal: '#066a4c',
  cyan: '#0a6575',
  blue: '#155a9c',
  gray: '#495057',
};

function tint(colour: string, percent: number): string {
  return `color-mix(in srgb, var(--mantine-color-${colour}-6) ${percent}%, var(--mantine-color-dark-7))`;
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--app-surface': '#f7f8fa',
    '--app-border': '#e2e5ea',
    '--app-selected': '#edf1ff',
    '--mantine-color-text': '#1b1e24',
    '--mantine-color-dimmed': '#5c6370',
    '--mantine-color-placeholder': '#6c7380',
    '--mantine-color-error': READABLE_TEXT.red,
    ...Object.fromEntries(
      Object.entries(READABLE_TEXT).flatMap(([name, colour]) =>
        ['text', 'light-color', 'outline'].map((use) => [`--mantine-color-${name}-${use}`, colour]),
      ),
    ),
  },
  dark: {
    '--app-surface': '#15171c',
    '--app-border': '#2c3039',
    '--app-selected': '#232a45',
    '--mantine-color-placeholder': '#8f96a5',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-anchor': '#91a7ff',
    // Mantine's own dark tints are loud enough to drown the text on them.
    ...Object.fromEntries(
      [...Object.keys(READABLE_TEXT), 'indigo'].flatMap((name) => [
        [`--mantine-color-${name}-light`, tint(name, 16)],
        [`--mantine-color-${name}-light-hover`, tint(name, 24)],
        [`--mantine-color-${name}-light-color`, `var(--mantine-color-${name}-2)`],
      ]),
    ),
  },
});
