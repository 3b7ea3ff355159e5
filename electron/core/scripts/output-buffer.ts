import { formatNumber } from '../../../shared/count.ts';
import { LIMITS } from '../../../shared/limits.ts';

export interface OutputBuffer {
  write(bytes: Uint8Array): void;
  /** All that was kept. */
  end(): string;
}

/** Masking a value such as "1" would garble the output and protect nothing. */
const SHORTEST_SECRET = 4;
const MASK = '[secret]';

/** How much of the end of `text` could be the start of `secret`. */
function overlap(text: string, secret: string): number {
  let length = Math.min(text.length, secret.length - 1);
  while (length > 0 && !text.endsWith(secret.slice(0, length))) length--;
  return length;
}

/** One stream of a script: decoded, with secrets masked, and bounded as it arrives. */
export function createOutputBuffer(
  secrets: readonly string[],
  onText: (text: string) => void,
): OutputBuffer {
  const masked = secrets
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((left, right) => right.length - left.length);
  const decoder = new TextDecoder();
  let waiting = '';
  let kept = '';
  let full = false;

  function keep(text: string): void {
    const room = LIMITS.outputCharacters - kept.length;
    full = text.length > room;
    const part = full
      ? `${text.slice(0, room).toWellFormed()}\n[Cut at the limit of ${formatNumber(LIMITS.outputCharacters)} characters of output.]`
      : text;
    kept += part;
    if (part !== '') onText(part);
  }

  return {
    write(bytes) {
      if (full) return;
      const text = masked.reduce(
        (rest, secret) => rest.replaceAll(secret, MASK),
        waiting + decoder.decode(bytes, { stream: true }),
      );
      // A secret may arrive in two pieces.
      const certain = text.length - Math.max(0, ...masked.map((secret) => overlap(text, secret)));
      waiting = text.slice(certain);
      keep(text.slice(0, certain));
    },
    end() {
      if (!full) keep(waiting + decoder.decode());
      return kept;
    },
  };
}
