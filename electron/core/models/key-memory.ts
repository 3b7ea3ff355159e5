import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Settings } from '../storage/index.ts';

/** Recognises keys that the app no longer has: removed ones, and those that lasted only for one run. */
export interface KeyMemory {
  remember(keys: readonly string[]): void;
  recognises(text: string): boolean;
}

const memorySchema = z.object({
  fingerprints: z.array(z.object({ length: z.int().positive(), digest: z.string() })).default([]),
});

/** How providers' keys look, for those that were never saved here. */
const KEY_SHAPE = /(?<=^|[^a-z\d]|\\[nrt])(?:(?:sk-|gsk_|xai-)[\w-]{32,}|AIza[\w-]{35})/gi;

/** Manuals fill their examples with words, or with one letter. */
const looksRandom = (text: string): boolean =>
  (text.match(/\d[a-z]/gi) ?? []).length >= 3 && new Set(text).size > 12;

/** Long enough to recognise a key, and far too short to get one back from. */
const digestOf = (key: string): string => hash('sha256', `skillstack ${key}`).slice(0, 12);

/** Each stretch of this length that has no space in it and ends where a word ends. */
function* candidates(text: string, length: number): Generator<string> {
  for (const run of new Set(text.match(new RegExp(`[!-~]{${length},}`, 'g')))) {
    for (const { index } of run.matchAll(/[^a-z\d]|$/gi))
      if (index >= length) yield run.slice(index - length, index);
  }
}

export function createKeyMemory(settings: Settings): KeyMemory {
  const section = settings.section('modelKeys', memorySchema);
  return {
    remember(keys) {
      for (const key of keys) {
        const digest = digestOf(key);
        if (section.get().fingerprints.some((known) => known.digest === digest)) continue;
        section.update(({ fingerprints }) => ({
          fingerprints: [...fingerprints, { length: key.length, digest }],
        }));
      }
    },
    recognises(text) {
      if (text.match(KEY_SHAPE)?.some(looksRandom)) return true;
      const { fingerprints } = section.get();
      const digests = new Set(fingerprints.map(({ digest }) => digest));
      return [...new Set(fingerprints.map(({ length }) => length))].some((length) =>
        candidates(text, length).some((candidate) => digests.has(digestOf(candidate))),
      );
    },
  };
}
