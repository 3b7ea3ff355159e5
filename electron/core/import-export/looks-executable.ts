/** `#!`, or the start of a Linux or macOS program. */
const PROGRAM_STARTS = ['2321', '7f454c46', 'cffaedfe'];

/** For files whose mode is not known: those on Windows, from Windows, or dropped on the page. */
export function looksExecutable(path: string, bytes: Uint8Array): boolean {
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  return path.endsWith('.sh') || PROGRAM_STARTS.some((known) => start.startsWith(known));
}
