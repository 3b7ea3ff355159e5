import { isAscii, isUtf8 } from 'node:buffer';
import type { Entry } from '@zip.js/zip.js';
import { userError } from '../../../shared/errors.ts';

export interface NamedEntry {
  name: string;
  entry: Entry;
  /** The archive does not say which encoding the name is in. */
  isUncertain: boolean;
}

const hasUnmarkedName = ({ rawFilename, bitFlag, extraFieldUnicodePath }: Entry): boolean =>
  !isAscii(rawFilename) && !bitFlag?.languageEncodingFlag && !extraFieldUnicodePath?.valid;

/** With iconv-lite, as Windows names files in DOS code pages, which `TextDecoder` lacks. */
async function decoderFor(encoding: string): Promise<(bytes: Uint8Array) => string> {
  const { default: iconv } = await import('iconv-lite');
  const quoted = JSON.stringify(encoding);
  if (!iconv.encodingExists(encoding))
    throw userError('usage.unknown-encoding', { encoding: quoted });
  return (bytes) => {
    const name = iconv.decode(bytes, encoding);
    if (name.includes('\uFFFD')) throw userError('wrong-encoding.names', { encoding });
    return name;
  };
}

/**
 * macOS and Linux write UTF-8 names without marking them. Windows writes its own code page, and
 * some of those names, such as 目录 in GBK, happen to be valid UTF-8 as well. `encoding` is for
 * the archives that are in doubt. Without it, their names are read as UTF-8 or code page 437.
 */
export async function nameEntries(
  entries: readonly Entry[],
  encoding: string | undefined,
): Promise<NamedEntry[]> {
  const decode = encoding === undefined ? undefined : await decoderFor(encoding);
  const isInDoubt = entries
    .filter(hasUnmarkedName)
    .some(({ rawFilename, msDosCompatible }) => msDosCompatible || !isUtf8(rawFilename));
  return entries.map((entry) => {
    const isUncertain = isInDoubt && hasUnmarkedName(entry);
    const name = isUncertain && decode ? decode(entry.rawFilename) : entry.filename;
    return { name, entry, isUncertain };
  });
}
