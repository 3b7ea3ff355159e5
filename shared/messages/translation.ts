/** One file of `translations/`. Its name, such as `zh-CN.json`, gives the locale. */
export interface Translation {
  locale: string;
  /** What the language calls itself. */
  name: string;
  /** The name of Monaco's own bundle for it, if Monaco has one. */
  monaco?: string;
  /** The ids whose texts rightly have only English words, which the tests otherwise refuse. */
  sameAsEnglish?: string[];
  /** By id, for the core's messages and the screens' texts alike. */
  texts: Readonly<Record<string, string>>;
}

/** English has no file: whatever a translation lacks is taken from the catalogues. */
export const NO_TRANSLATION: Translation = { locale: 'en', name: 'English', texts: {} };

/** The choice that follows the system's or the browser's languages. */
export const SYSTEM_LANGUAGE = 'system';

function parseLocale(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replace(/[.@].*/, '').replaceAll('_', '-')).maximize();
  } catch {
    // A system may name a locale that is no language, such as "C".
    return undefined;
  }
}

/**
 * The chosen locale if there is a translation for it, or else the nearest to the first preferred
 * language that we have. Another script or region of a language is nearer than English.
 */
export function chooseLocale(
  choice: string,
  preferred: readonly string[],
  translated: readonly string[],
): string {
  const locales = [NO_TRANSLATION.locale, ...translated];
  if (locales.includes(choice)) return choice;
  for (const wanted of preferred.map(parseLocale)) {
    const sharing = (...parts: ('language' | 'script' | 'region')[]): string | undefined =>
      locales.find((locale) =>
        parts.every((part) => parseLocale(locale)?.[part] === wanted?.[part]),
      );
    const nearest =
      sharing('language', 'script', 'region') ??
      sharing('language', 'script') ??
      sharing('language');
    if (nearest) return nearest;
  }
  return NO_TRANSLATION.locale;
}

/** The user's own variety of the language, such as en-GB, which says how a date is written. */
export function regionalLocale(locale: string, preferred: readonly string[]): string {
  const { language, script } = parseLocale(locale) ?? {};
  const own = preferred
    .map(parseLocale)
    .find((other) => other?.language === language && other?.script === script);
  return own?.region ? `${own.language}-${own.region}` : locale;
}
