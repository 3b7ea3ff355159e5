/** SHA-256, in hex. */
export function hashOf(content: Uint8Array | string): string {
  // Loaded on first use, since `list` needs no hash and loading it takes several milliseconds.
  return process.getBuiltinModule('node:crypto').hash('sha256', content);
}
