import { useState } from 'react';

/** A `requestId` that stays the same for as long as `shown` does, so that the core takes a repeated call for one. */
export function useRequestId(shown?: unknown): string {
  const [made, setMade] = useState(() => ({ shown, id: crypto.randomUUID() }));
  if (made.shown !== shown) setMade({ shown, id: crypto.randomUUID() });
  return made.id;
}
