/** The tokenizer's time grows with the square of an unbroken run, so it gets the text in pieces. */
const PIECE_LENGTH = 1000;
/** Of a longer text, this many evenly spread pieces stand for the whole. */
const MOST_PIECES = 100;
/** A skill may well mention `<|endoftext|>`, which by default is an error. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** An estimate, as each model has its own tokenizer. Ours is large, so it loads on first use. */
export async function countTokens(text: string): Promise<number> {
  if (text === '') return 0;
  const tokenizer = await import('gpt-tokenizer/encoding/o200k_base');
  const stride = Math.max(PIECE_LENGTH, text.length / MOST_PIECES);
  let tokens = 0;
  let counted = 0;
  for (let start = 0; start < text.length; start += stride) {
    const piece = text.slice(start, start + PIECE_LENGTH);
    tokens += tokenizer.countTokens(piece, AS_PLAIN_TEXT);
    counted += piece.length;
  }
  return Math.round((tokens * text.length) / counted);
}
