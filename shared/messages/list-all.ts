const CHINESE_MEETS_LATIN = /^(\p{sc=Han}[\p{sc=Latin}\d]|[\p{sc=Latin}\d]\p{sc=Han})$/u;

/** `a, b and c`. A Chinese “and” is set off from Latin letters and digits, as in the translated texts. */
export function listAll(items: Iterable<string>, locale: string): string {
  return new Intl.ListFormat(locale)
    .formatToParts(items)
    .reduce(
      (text, { value }) =>
        CHINESE_MEETS_LATIN.test(text.slice(-1) + value.slice(0, 1))
          ? `${text} ${value}`
          : text + value,
      '',
    );
}
