import { message } from '../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Resolution } from '../../../shared/stack/precedence.ts';
import type { Jobs } from '../operations/index.ts';
import type { IndexDatabase } from '../storage/index.ts';
import { createSearchIndex } from './search-index.ts';
import type { LayerView, StackView } from './stack-view.ts';

export interface LibrarySearch {
  /** Resolves once the full text of this view can be searched. */
  prepare(view: StackView): Promise<void>;
  /** Best first. Names and descriptions match at once, bodies as far as they are prepared. */
  find(query: string, view: StackView): Resolution[];
  snippet(query: string, resolution: Resolution): string;
  stop(): Promise<void>;
}

/** A name is searched by the copy that an agent gets or, if all are broken, by the highest. */
function shownCopy({ winner, copies }: Resolution): SkillCopy | undefined {
  return winner ?? copies.at(-1);
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
const wordsOf = (query: string): string[] => fold(query).split(/\s+/).filter(Boolean);

const headingOf = ({ name, fields }: SkillCopy): string =>
  fold(`${name}\n${fields?.description ?? ''}`);

interface Lookup {
  byPath: Map<string, Resolution>;
  headings: [heading: string, resolution: Resolution][];
}

function createLookup({ resolutions }: StackView): Lookup {
  const lookup: Lookup = { byPath: new Map(), headings: [] };
  for (const resolution of resolutions) {
    const copy = shownCopy(resolution);
    if (!copy) continue;
    lookup.byPath.set(copy.path, resolution);
    lookup.headings.push([headingOf(copy), resolution]);
  }
  return lookup;
}

export function createLibrarySearch(
  index: IndexDatabase,
  jobs: Jobs,
  onReady: () => void,
): LibrarySearch {
  const text = createSearchIndex(index);
  const stopped = new AbortController();
  /** The generation of the index that each scan's copies were written to. */
  const prepared = new WeakMap<SkillCopy[], number>();
  const lookups = new WeakMap<StackView, Lookup>();
  let queue: Promise<unknown> = Promise.resolve();

  const isDue = ({ copies }: LayerView): boolean =>
    !stopped.signal.aborted && prepared.get(copies) !== index.generation();

  async function prepareLayers({ layers }: StackView): Promise<void> {
    if (!layers.some(isDue)) return;
    for (let due = layers.find(isDue); due; due = layers.find(isDue)) {
      const generation = index.generation();
      const { backend, copies } = due;
      const label = message('job.indexing', { layer: due.layer.name });
      await jobs.run({ kind: 'library' }, ({ report }) =>
        text.sync(backend, copies, (done, total) => report(label, done, total), stopped.signal),
      );
      prepared.set(due.copies, generation);
    }
    onReady();
  }

  function lookupFor(view: StackView): Lookup {
    const lookup = lookups.get(view) ?? createLookup(view);
    lookups.set(view, lookup);
    return lookup;
  }

  return {
    prepare(view) {
      const done = queue.then(() => prepareLayers(view));
      queue = Promise.allSettled([done]);
      return done;
    },
    find(query, view) {
      const words = wordsOf(query);
      if (words.length === 0) return [];
      const { byPath, headings } = lookupFor(view);
      const hits = new Set([view.find(query.trim())]);
      for (const path of text.match(query)) hits.add(byPath.get(path));
      for (const [heading, resolution] of headings) {
        if (words.every((word) => heading.includes(word))) hits.add(resolution);
      }
      return [...hits].filter((hit) => hit !== undefined);
    },
    snippet(query, resolution) {
      const copy = shownCopy(resolution);
      if (!copy) return '';
      const description = copy.fields?.description ?? '';
      const heading = headingOf(copy);
      return wordsOf(query).every((word) => heading.includes(word))
        ? description
        : text.snippet(query, copy.path) || description;
    },
    async stop() {
      stopped.abort();
      await queue;
    },
  };
}
