import { existsSync } from 'node:fs';
import type { Problem } from '../../../shared/skill/problem.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Foundation } from '../foundation.ts';
import { checkoutFolder, problemsOfCopy } from '../library/index.ts';
import { pathWithin } from '../storage/index.ts';

const PROBLEMS_SENT = 50;

interface LayerProblem extends Pick<Problem, 'code' | 'severity' | 'message' | 'path'> {
  /** Null for a problem of the layer itself, whose `path` is within the layer. */
  skill: string | null;
}

export interface LayerSummary {
  name: string;
  skills: number;
  /** How many of its skills an agent gets. */
  inUse: number;
  /** A git layer whose pinned commit is not on this computer yet. */
  needsFetch: boolean;
  problemCount: number;
  /** The layer's own first, then errors, then warnings. */
  problems: LayerProblem[];
}

/** One for each layer that is switched on. The others are not read. */
export async function summariseLayers(
  { library, dataFolder }: Foundation,
  stack: Stack,
): Promise<LayerSummary[]> {
  const view = await library.view(stack);
  return view.layers.map(({ layer, backend, copies, problems: own }) => {
    const ofSkills = copies.flatMap((copy) =>
      problemsOfCopy(view, copy).map((problem) => ({
        ...problem,
        path: copy.path,
        skill: copy.name,
      })),
    );
    const problems = [
      ...own
        .filter(({ severity }) => severity !== 'hint')
        .map((problem) => ({
          ...problem,
          path: pathWithin(backend.locate(''), problem.path) ?? problem.path,
          skill: null,
        })),
      ...ofSkills.filter(({ severity }) => severity === 'error'),
      ...ofSkills.filter(({ severity }) => severity === 'warning'),
    ];
    return {
      name: layer.name,
      skills: copies.length,
      inUse: copies.filter(
        (copy) => view.find(copy.name)?.winner === copy && !view.hiddenBy(copy.name),
      ).length,
      needsFetch:
        layer.source.kind === 'git' && !existsSync(checkoutFolder(dataFolder, layer.source.commit)),
      problemCount: problems.length,
      problems: problems
        .slice(0, PROBLEMS_SENT)
        .map(({ code, severity, message, path, skill }) => ({
          code,
          severity,
          message,
          path,
          skill,
        })),
    };
  });
}
