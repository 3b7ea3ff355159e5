/**
 * Chinese, Japanese and Thai put no spaces between words. With a separator around each character,
 * any run of them is found as a phrase; the trigram tokenizer finds nothing under three.
 */
const UNSPACED =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/gu;
/** As an input method types letters and digits. */
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ]+/g;
const SEPARATOR = '\u200B';

export function toIndexedText(text: string): string {
  return text
    .normalize()
    .replace(FULL_WIDTH, (letters) => letters.normalize('NFKC'))
    .replace(UNSPACED, `${SEPARATOR}$&${SEPARATOR}`);
}

export function fromIndexedText(text: string): string {
  return text.replaceAll(SEPARATOR, '').replace(/\s+/g, ' ').trim();
}

/** Every word must match, as a prefix. Quoting keeps the user's text from being read as syntax. */
export function toMatchQuery(query: string): string {
  return toIndexedText(query)
    .split(/[\s"\p{Cc}]+/u)
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .map((word) => `"${word}"*`)
    .join(' ');
}
