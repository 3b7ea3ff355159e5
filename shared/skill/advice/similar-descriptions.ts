/** The share of their words that two descriptions must have in common. */
const SIMILAR = 0.75;
/** Keeps a look-up cheap in a library where every description uses the same few words. */
const MOST_COMPARISONS = 100;

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;

/** Distinct lowercase words. In scripts written without spaces, each character counts as one. */
export function wordsOf(text: string): string[] {
  return [
    ...new Set(
      text
        .toLowerCase()
        .replace(UNSPACED, ' $& ')
        .match(/[\p{L}\p{M}\p{N}]+/gu),
    ),
  ];
}

export interface DescriptionIndex {
  add(name: string, description: string): void;
  /** The name of another skill whose description nearly coincides with this one. */
  findTwin(name: string, description: string): string | undefined;
}

export function createDescriptionIndex(): DescriptionIndex {
  interface Described {
    name: string;
    /** Each word as the list of skills that use it, which spares a string for every use. */
    words: Described[][];
  }
  const usersOf = new Map<string, Described[]>();

  return {
    add(name, description) {
      const skill: Described = { name, words: [] };
      for (const word of wordsOf(description)) {
        const users = usersOf.get(word) ?? [];
        usersOf.set(word, users);
        users.push(skill);
        skill.words.push(users);
      }
    },
    findTwin(name, description) {
      const words = wordsOf(description).map((word) => usersOf.get(word) ?? []);
      const own = new Set(words);
      // A twin lacks at most a quarter of these words, so it has one of the rarest quarter plus one.
      const rarest = words
        .sort((left, right) => left.length - right.length)
        .slice(0, Math.floor(words.length * (1 - SIMILAR)) + 1);
      let comparisons = 0;
      for (const users of rarest) {
        for (const other of users) {
          if (other.name === name) continue;
          if (++comparisons > MOST_COMPARISONS) return undefined;
          const shared = other.words.reduce((count, word) => count + Number(own.has(word)), 0);
          if (shared / (own.size + other.words.length - shared) >= SIMILAR) return other.name;
        }
      }
      return undefined;
    },
  };
}
