import { z } from 'zod';

const PREFIX = 'skillstack-draft:';

const strandedSchema = z.object({
  path: z.string(),
  draft: z.object({ file: z.string(), text: z.string(), baseHash: z.string().nullable() }),
  /** The core's draft that it was typed on top of. */
  seen: z.string().nullable(),
});

/** Text that the core has not got. It waits in the browser's storage, which outlasts a reload. */
export type Stranded = z.infer<typeof strandedSchema>;

function parse(json: string | null): Stranded | undefined {
  try {
    return strandedSchema.parse(JSON.parse(json ?? ''));
  } catch {
    return undefined;
  }
}

/** Each with its key in the storage. */
export function listStranded(storage: Storage): (Stranded & { key: string })[] {
  return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      const stranded = parse(storage.getItem(key));
      return stranded ? [{ ...stranded, key }] : [];
    });
}

/** Tabs share the storage, so each text has a key of its own. */
export const newStrandedKey = (): string => PREFIX + crypto.randomUUID();

/** False if the storage has no room for it. */
export function keepStranded(storage: Storage, key: string, stranded: Stranded): boolean {
  try {
    storage.setItem(key, JSON.stringify(stranded));
    return true;
  } catch {
    return false;
  }
}
