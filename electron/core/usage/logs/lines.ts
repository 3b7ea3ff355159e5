import { createReadStream, readSync } from 'node:fs';
import { LIMITS } from '../../../../shared/limits.ts';

/** Small enough to stay in the processor's cache while its lines are looked at. */
const CHUNK_BYTES = 256 * 1024;
const KEPT_OF_LONG_LINE = 1024;
/** Each agent says within this what kind of line it is. */
const HEAD_BYTES = 320;
/** Up to this, copying a line into a text takes less time than making a view of it. */
const SHORT_LINE_BYTES = 1500;
const NEWLINE = 10;

/** Bytes `start` to `end` of `buffer`, which is used again afterwards. */
export interface Line {
  buffer: Buffer;
  start: number;
  end: number;
  /** Its first bytes, one character each, or all of them if it is short. */
  head: string;
  /** Where it begins in the log, and where the next line does. */
  offset: number;
  next: number;
  /** It is past the limit, and only its first bytes are here. */
  isCut: boolean;
  /** No line break follows, so it may be half written. */
  isOpen: boolean;
}

export const isCompressed = (path: string): boolean => path.endsWith('.zst');

export interface OpenLog {
  path: string;
  file: number;
  /** To read into. One serves many logs, as making them is what would keep the garbage collector busy. */
  buffer: Buffer;
}

export const newReadBuffer = (): Buffer => Buffer.allocUnsafeSlow(CHUNK_BYTES);

/** A chunk ends with a whole line where it can, since reading the rest again is cheaper than joining it. */
function* plainChunks({ file, buffer }: OpenLog, from: number): Generator<Buffer> {
  for (let at = from, read; (read = readSync(file, buffer, 0, buffer.length, at)) > 0;) {
    const length = buffer.lastIndexOf(NEWLINE, read - 1) + 1 || read;
    yield buffer.subarray(0, length);
    at += length;
  }
}

function unpackedChunks(path: string): AsyncIterable<Buffer> {
  // Loaded here, as few logs are compressed.
  const { createZstdDecompress } = process.getBuiltinModule('node:zlib');
  const { pipeline } = process.getBuiltinModule('node:stream');
  const unpacking = createZstdDecompress({ chunkSize: CHUNK_BYTES });
  // A failure of either stream reaches whoever reads the last.
  return pipeline(createReadStream(path), unpacking, () => undefined);
}

/** Gives each line to `take`, until that returns false. A compressed log is always read from its top. */
export async function eachLine(
  log: OpenLog,
  from: number,
  take: (line: Line) => boolean,
): Promise<void> {
  const { path } = log;
  let offset = isCompressed(path) ? 0 : from;
  /** The start of a line that goes on in the next chunk. */
  let pieces: Buffer[] = [];
  let carried = 0;

  function give(
    buffer: Buffer,
    start: number,
    end: number,
    length: number,
    isOpen: boolean,
  ): boolean {
    const next = offset + length + (isOpen ? 0 : 1);
    const headEnd = end - start <= SHORT_LINE_BYTES ? end : start + HEAD_BYTES;
    const head = buffer.toString('latin1', start, headEnd);
    const line = { buffer, start, end, head, offset, next, isCut: end - start < length, isOpen };
    offset = next;
    return take(line);
  }

  function carry(piece: Buffer): void {
    carried += piece.length;
    if (carried <= LIMITS.logLineBytes) pieces.push(Buffer.from(piece));
    else pieces = [Buffer.concat(pieces, KEPT_OF_LONG_LINE)];
  }

  function giveCarried(isOpen: boolean): boolean {
    const [whole, length] = [Buffer.concat(pieces), carried];
    [pieces, carried] = [[], 0];
    return give(whole, 0, whole.length, length, isOpen);
  }

  function split(chunk: Buffer): boolean {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      if (carried > 0) carry(chunk.subarray(0, end));
      if (!(carried > 0 ? giveCarried(false) : give(chunk, start, end, end - start, false)))
        return false;
    }
    if (start < chunk.length) carry(chunk.subarray(start));
    return true;
  }

  for await (const chunk of isCompressed(path) ? unpackedChunks(path) : plainChunks(log, from))
    if (!split(chunk)) return;
  if (carried > 0) giveCarried(true);
}

/**
 * The groups that an ASCII pattern finds at the start of the line. Take them by number: unpacking
 * them as a list is slow to run and to compile, and this runs for every line.
 */
export function matchHead({ head }: Line, pattern: RegExp): Record<number, string | undefined> {
  return pattern.exec(head) ?? {};
}

/** The search is quickest for at most seven characters, of which the first is a rare one. */
export function has({ buffer, start, end, head }: Line, ascii: string): boolean {
  return (head.length === end - start ? head : buffer.subarray(start, end)).includes(ascii);
}

export function wholeOf({ buffer, start, end }: Line): string {
  return buffer.toString('utf8', start, end);
}
