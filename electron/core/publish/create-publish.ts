import { userError } from '../../../shared/errors.ts';
import { encodeText } from '../../../shared/skill/text-file.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import type { Curation, Steps } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import { copyFiles } from '../skill-files/index.ts';
import { hashOf, resolveUserPath } from '../storage/index.ts';
import { mcpConfigurations, type McpChoices, type McpConfiguration } from './mcp-configuration.ts';
import {
  planPublishing,
  type PlanItem,
  type PlannedSteps,
  type PlanStep,
  type PublishAction,
  type Tick,
} from './plan.ts';
import { noteFile } from './published-note.ts';

interface PublishRequest {
  folder: string;
  /** Default: the active one. */
  stack?: Stack | undefined;
  /** Take back what was published, instead. */
  withdraw?: boolean | undefined;
  /** Send only this many items; the counts are of all. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface PublishPlan {
  folder: string;
  /** Skipped ones first, then changes. */
  items: PlanItem[];
  counts: Record<PublishAction, number>;
  /** Differs whenever publishing would do something else. */
  fingerprint: string;
}

interface PublishProgress {
  label: string;
  done: number;
  total: number;
}

export interface Publish {
  plan(request: PublishRequest): Promise<PublishPlan>;
  /** All or nothing. Given the `fingerprint` of a preview, it refuses to do anything else. */
  apply(
    request: PublishRequest & { fingerprint?: string | undefined },
  ): Promise<PublishPlan & { undo: string }>;
  progress(): PublishProgress | null;
  mcp(choices: McpChoices): { configurations: McpConfiguration[]; lastsOnlyWhileOpen: boolean };
}

const ORDER: readonly PublishAction[] = ['skip', 'remove', 'update', 'add', 'unchanged'];

function summarize(
  folder: string,
  { steps }: PlannedSteps,
  limit: number | undefined,
): PublishPlan {
  const counts = { skip: 0, remove: 0, update: 0, add: 0, unchanged: 0 };
  for (const { action } of steps) counts[action]++;
  const items = steps
    .map(({ name, action, path, layer, message }) => ({ name, action, path, layer, message }))
    .sort((left, right) => ORDER.indexOf(left.action) - ORDER.indexOf(right.action));
  const fingerprint = hashOf(
    encodeText(
      JSON.stringify(steps.map(({ action, path, source }) => [action, path, source?.note])),
    ),
  );
  return { folder, items: items.slice(0, limit), counts, fingerprint };
}

async function carryOut(
  steps: Steps,
  layer: Layer,
  { action, name, path, source }: PlanStep,
): Promise<void> {
  if (action === 'remove') return steps.trash(path);
  if (!source) return;
  await steps.put({
    layer,
    name,
    label: 'Published',
    onClash: action === 'update' ? 'replace' : 'refuse',
    source: source.place,
    fill: (staged) => copyFiles(source.place, staged, source.files),
    files: [noteFile(source.note)],
  });
}

export function createPublish({
  library,
  curation,
  homeFolder,
  dataFolder,
  env,
}: Foundation & { curation: Curation }): Publish {
  let progress: PublishProgress | null = null;

  function ticker(label: string, signal: AbortSignal | undefined): Tick {
    return (done, total) => {
      signal?.throwIfAborted();
      progress = { label, done, total };
    };
  }
  const endProgress = (): void => void (progress = null);

  async function makePlan({
    folder: typed,
    stack,
    withdraw,
    limit,
    signal,
  }: PublishRequest): Promise<[PlannedSteps, PublishPlan]> {
    if (typed.trim() === '') throw userError('usage.no-publish-folder');
    const folder = resolveUserPath(typed, homeFolder);
    const plan = await planPublishing(
      library,
      withdraw ? null : await library.view(stack),
      folder,
      ticker('Comparing', signal),
    );
    return [plan, summarize(folder, plan, limit)];
  }

  return {
    plan: async (request) => (await makePlan(request).finally(endProgress))[1],
    async apply(request) {
      const change = curation.change(async (steps) => {
        const [plan, summary] = await makePlan(request);
        if (request.fingerprint !== undefined && request.fingerprint !== summary.fingerprint) {
          throw userError('plan-changed');
        }
        const changes = plan.steps.filter(
          ({ action }) => action !== 'skip' && action !== 'unchanged',
        );
        const tick = ticker('Writing', request.signal);
        for (const [done, step] of changes.entries()) {
          tick(done, changes.length);
          await carryOut(steps, plan.target, step);
        }
        return summary;
      });
      const { result, undo } = await change.finally(endProgress);
      return { ...result, undo };
    },
    progress: () => progress,
    // An AppImage is mounted at a new path on each start.
    mcp: (choices) => ({
      configurations: mcpConfigurations(choices, dataFolder),
      lastsOnlyWhileOpen: Boolean(env.APPIMAGE),
    }),
  };
}
