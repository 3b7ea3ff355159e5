/**
 * Chinese, Japanese and Thai put no spaces between words. With a separator around each character,
 * any run of them is found as a phrase; the trigram tokenizer finds nothing under three.
 */
const UNSPACED =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/gu;
/** As an input method types letters, digits and signs. */
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ＃＋．]+/g;
const SEPARATOR = '\u200B';

/**
 * The index drops punctuation, which would leave `C` of both C# and C++, and `NET` of .NET. So
 * each sign of such a name is followed by a private-use character, which counts as a word.
 */
const SIGNS_OF_NAME = /(?<=[a-z])[#+]+(?![a-z#+])|\.(?=[a-z])/gi;
const SIGN_WORDS = /[\u{F0023}\u{F002B}\u{F002E}]/gu;
const withSignWord = (sign: string): string =>
  sign + String.fromCodePoint(0xf0000 + sign.charCodeAt(0)) + SEPARATOR;

export function toIndexedText(text: string): string {
  return text
    .normalize()
    .replace(FULL_WIDTH, (letters) => letters.normalize('NFKC'))
    .replace(SIGNS_OF_NAME, (signs) => signs.replace(/./g, withSignWord))
    .replace(UNSPACED, `${SEPARATOR}$&${SEPARATOR}`);
}

export function fromIndexedText(text: string): string {
  return text.replaceAll(SEPARATOR, '').replace(SIGN_WORDS, '').replace(/\s+/g, ' ').trim();
}

/**
 * Every word must match, as a prefix. One that starts with a dot must match whole, or .NET would
 * find app.netlify.com. Quoting keeps the user's text from being read as syntax.
 */
export function toMatchQuery(query: string): string {
  return toIndexedText(query)
    .split(/[\s"\p{Cc}]+/u)
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .map((word) => (word.startsWith('.') ? `"${word}"` : `"${word}"*`))
    .join(' ');
}
