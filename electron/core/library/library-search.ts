import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Resolution } from '../../../shared/stack/precedence.ts';
import type { IndexDatabase } from '../storage/index-database.ts';
import type { Progress } from './progress.ts';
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

export function createLibrarySearch(
  index: IndexDatabase,
  progress: Progress,
  onReady: () => void,
): LibrarySearch {
  const text = createSearchIndex(index);
  const stopped = new AbortController();
  /** The generation of the index that each scan's copies were written to. */
  const prepared = new WeakMap<SkillCopy[], number>();
  const headings = new WeakMap<SkillCopy, string>();
  let queue: Promise<unknown> = Promise.resolve();

  const isDue = ({ copies }: LayerView): boolean =>
    !stopped.signal.aborted && prepared.get(copies) !== index.generation();

  async function prepareLayers({ layers }: StackView): Promise<void> {
    if (!layers.some(isDue)) return;
    for (let due = layers.find(isDue); due; due = layers.find(isDue)) {
      const generation = index.generation();
      const job = progress.job(`Indexing ${due.layer.name} for search`);
      await text.sync(due.backend, due.copies, job.report, stopped.signal).finally(job.end);
      prepared.set(due.copies, generation);
    }
    onReady();
  }

  function inHeading(words: string[], copy: SkillCopy): boolean {
    const heading = headings.get(copy) ?? fold(`${copy.name}\n${copy.fields?.description ?? ''}`);
    headings.set(copy, heading);
    return words.every((word) => heading.includes(word));
  }

  return {
    prepare(view) {
      const done = queue.then(() => prepareLayers(view));
      queue = Promise.allSettled([done]);
      return done;
    },
    find(query, view) {
      const words = wordsOf(query);
      const ranks = new Map(text.match(query).map((path, rank) => [path, rank]));
      const hits = view.resolutions.flatMap((resolution) => {
        const copy = shownCopy(resolution);
        if (!copy || words.length === 0) return [];
        const rank = copy.name === query.trim() ? -1 : ranks.get(copy.path);
        if (rank !== undefined) return [{ resolution, rank }];
        return inHeading(words, copy) ? [{ resolution, rank: ranks.size }] : [];
      });
      return hits.sort((left, right) => left.rank - right.rank).map(({ resolution }) => resolution);
    },
    snippet(query, resolution) {
      const copy = shownCopy(resolution);
      if (!copy) return '';
      const description = copy.fields?.description ?? '';
      return inHeading(wordsOf(query), copy)
        ? description
        : text.snippet(query, copy.path) || description;
    },
    async stop() {
      stopped.abort();
      await queue;
    },
  };
}
