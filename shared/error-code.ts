// Apart from errors.ts, so that a thread can tell errors apart without loading every message.

export function textProperty(value: unknown, key: string): string | undefined {
  const property: unknown =
    typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
  return typeof property === 'string' ? property : undefined;
}

/** The `code` of anything thrown: ours, Node's or SQLite's. */
export function errorCode(error: unknown): string | undefined {
  return textProperty(error, 'code');
}
