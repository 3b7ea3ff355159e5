import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';

/** UTF-16 is only recognised by its byte-order mark, so it always has one. */
export const TEXT_ENCODINGS = ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'] as const;
export type TextEncoding = (typeof TEXT_ENCODINGS)[number];

export interface TextFile {
  /** Without the byte-order mark. */
  text: string;
  encoding: TextEncoding;
  /** False when some bytes became U+FFFD: writing `text` back would destroy them. */
  clean: boolean;
}

export const REPLACEMENT = '\ufffd';

export function decodeText(bytes: Uint8Array): TextFile {
  const text = legacyHookDecode(bytes, 'utf-8');
  const marked = getBOMEncoding(bytes);
  const encoding = marked === 'utf-8' ? 'utf-8-bom' : (marked ?? 'utf-8');
  // An author may have typed U+FFFD, so only a round trip tells damage from content.
  const clean = !text.includes(REPLACEMENT) || sameBytes(encodeText(text, encoding), bytes);
  return { text, encoding, clean };
}

export function encodeText(text: string, encoding: TextEncoding = 'utf-8'): Uint8Array {
  if (encoding === 'utf-8') return utf8fromStringLoose(text);
  const marked = `\ufeff${text}`;
  if (encoding === 'utf-8-bom') return utf8fromStringLoose(marked);
  if (encoding === 'utf-16le') return utf16fromStringLoose(marked, 'uint8-le');
  return utf16fromStringLoose(marked, 'uint8-be');
}

/** Text in any encoding that we read has no NUL; nearly every binary format does. */
export function isBinary(file: Pick<TextFile, 'text'>): boolean {
  return file.text.includes('\0');
}

function sameBytes(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}
