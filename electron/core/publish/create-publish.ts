import { userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Curation } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import type { Job } from '../operations/index.ts';
import { resolveUserPath } from '../storage/index.ts';
import { carryOut, isChange } from './carry-out.ts';
import { mcpConfigurations, type McpChoices, type McpConfiguration } from './mcp-configuration.ts';
import {
  fingerprintOf,
  planPublishing,
  type IncludesSecret,
  type PlanItem,
  type PlannedSteps,
  type PublishAction,
} from './plan.ts';

interface PublishRequest {
  folder: string;
  /** Default: the active one. */
  stack?: Stack | undefined;
  /** Take back what was published, instead. */
  withdraw?: boolean | undefined;
  includesSecret?: IncludesSecret | undefined;
  /** Send only this many items; the counts are of all. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface PublishPlan {
  folder: string;
  /** Those with a warning first, then skipped ones, then changes. */
  items: PlanItem[];
  counts: Record<PublishAction, number>;
  /** The files of secrets in all the skills, chosen or not. */
  secrets: { skill: string; file: string }[];
  /** Differs whenever publishing would do something else. */
  fingerprint: string;
}

export interface Publish {
  plan(request: PublishRequest): Promise<PublishPlan>;
  /** All or nothing. Given the `fingerprint` of a preview, it refuses to do anything else. */
  apply(
    request: PublishRequest & { fingerprint?: string | undefined },
  ): Promise<PublishPlan & { undo: string }>;

  mcp(choices: McpChoices): { configurations: McpConfiguration[]; lastsOnlyWhileOpen: boolean };
}

const ORDER: readonly PublishAction[] = ['skip', 'remove', 'update', 'add', 'unchanged'];

export function summarize(
  folder: string,
  { steps }: PlannedSteps,
  limit: number | undefined,
): PublishPlan {
  const counts = { skip: 0, remove: 0, update: 0, add: 0, unchanged: 0 };
  for (const { action } of steps) counts[action]++;
  const items = steps
    .map(
      ({
        source: _source,
        keep: _keep,
        existing: _existing,
        isEdited: _isEdited,
        override: _override,
        ...item
      }) => item,
    )
    .sort(
      (left, right) =>
        Number(!left.warning) - Number(!right.warning) ||
        ORDER.indexOf(left.action) - ORDER.indexOf(right.action),
    );
  const fingerprint = fingerprintOf(steps);
  const secrets = steps.flatMap((step) =>
    (step.secrets ?? []).map((file) => ({ skill: step.name, file })),
  );
  return { folder, items: items.slice(0, limit), counts, secrets, fingerprint };
}

export function createPublish({
  library,
  curation,
  homeFolder,
  dataFolder,
  env,
  operations,
}: Foundation & { curation: Curation }): Publish {
  async function makePlan(
    { folder: typed, stack, withdraw, limit, includesSecret }: PublishRequest,
    job: Job,
  ): Promise<[PlannedSteps, PublishPlan]> {
    if (typed.trim() === '') throw userError('usage.no-publish-folder');
    const folder = resolveUserPath(typed, homeFolder);
    // Another process may have changed the skills since the last scan.
    await library.refresh();
    const plan = await planPublishing(
      library,
      withdraw ? null : await library.view(stack),
      folder,
      job,
      { includesSecret },
    );
    return [plan, summarize(folder, plan, limit)];
  }

  return {
    plan: (request) =>
      operations.run(
        { kind: 'publish', signal: request.signal },
        async (job) => (await makePlan(request, job))[1],
      ),
    async apply(request) {
      const { result, undo } = await curation.change(
        async (steps) => {
          const [plan, summary] = await makePlan(request, steps);
          steps.describe(
            message(request.withdraw ? 'change.withdrew' : 'change.published', {
              folder: summary.folder,
            }),
          );
          if (request.fingerprint !== undefined && request.fingerprint !== summary.fingerprint) {
            throw userError('plan-changed');
          }
          await steps.eachPart(plan.steps.filter(isChange), message('job.writing'), (step) =>
            carryOut(steps, plan.target, step),
          );
          return summary;
        },
        { kind: 'publish', signal: request.signal },
      );
      return { ...result, undo };
    },

    // An AppImage is mounted at a new path on each start.
    mcp: (choices) => ({
      configurations: mcpConfigurations(choices, dataFolder, { home: homeFolder, env }),
      lastsOnlyWhileOpen: Boolean(env.APPIMAGE),
    }),
  };
}
