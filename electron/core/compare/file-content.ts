import { toLines } from '../../../shared/compare/lines.ts';
import type { FileVersion } from '../../../shared/overrides/merge.ts';
import { decodeText, encodeText, isBinary } from '../../../shared/skill/text-file.ts';
import { hashOf } from '../storage/index.ts';

/** Past this a file is data, not prose: it is compared and merged whole. */
const MOST_CHARACTERS = 1024 * 1024;
/** Merging this many takes two seconds if they repeat a lot, and that grows with the square. */
const MOST_LINES = 20_000;

export function versionOfLines(lines: readonly string[]): FileVersion {
  return { fingerprint: hashOf(encodeText(lines.join('\n'))), lines };
}

/** The fingerprint ignores line ends and encoding, so it is the same on a teammate's computer. */
export function versionOfBytes(bytes: Uint8Array): FileVersion {
  const file = decodeText(bytes);
  if (isBinary(file)) return { fingerprint: hashOf(bytes), lines: null };
  // Git converts the line ends of text in old encodings too. Latin-1 keeps each of its bytes apart.
  const text = file.clean ? file.text : Buffer.from(bytes).toString('latin1');
  const lines = toLines(text);
  const isProse = file.clean && text.length <= MOST_CHARACTERS && lines.length <= MOST_LINES;
  return { ...versionOfLines(lines), lines: isProse ? lines : null };
}

/** Dot files often do, so their text is never quoted in a file that gets shared. */
export function mayHoldKeys(path: string): boolean {
  return /(^|\/)\./.test(path);
}
