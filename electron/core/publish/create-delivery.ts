import { z } from 'zod';
import { AGENTS } from '../../../shared/agents/agents.ts';
import { explainError, userError, type Failure } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { conflictsOf, type Choice, type Conflict } from '../../../shared/overrides/merge.ts';
import { destinationSchema, type Destination } from '../../../shared/stack/destination.ts';
import {
  createFactsReader,
  createSurvey,
  listTools,
  placesFor,
  type Tool,
} from '../agents/index.ts';
import { asError } from '../backends/index.ts';
import type { ReadFingerprints } from '../compare/index.ts';
import type { Steps } from '../curation/index.ts';
import { removeRecord, undoKind, type Change } from '../operations/index.ts';
import { settledWrites } from '../overrides/index.ts';
import { NOTE_FILE } from '../skill-files/index.ts';
import { realPathOf, resolveUserPath } from '../storage/index.ts';
import { deliveredVersion, editedStep, prepareBringBack } from './bring-back.ts';
import { carryOut, isChange } from './carry-out.ts';
import { chooseFolders } from './choose-folders.ts';
import { summarize, type PublishPlan } from './create-publish.ts';
import { createDestinations } from './destinations.ts';
import { forecastOf, plannedFolder, type Forecast } from './forecast.ts';
import { createKeepInStep, type KeepInStep } from './keep-in-step.ts';
import {
  betweenChanges,
  planDelivery,
  unattended,
  type DeliveryContext,
  type DeliveryPlan,
} from './plan-delivery.ts';
import { fingerprintOf, planPublishing, type KnownHashes, type PlanStep } from './plan.ts';
import { findStillThere, type StillThere } from './still-there.ts';

const ITEMS_SENT = 200;

const SYNCED = undoKind('destination-synced', z.string());

export interface DestinationStatus {
  destination: Destination;
  /** Without a forecast where the tool's rules are not known. */
  tools: { id: string; name: string; forecast?: Forecast | undefined }[];
  /** Null when none can be made. */
  plan: PublishPlan | null;
  failure: Failure | undefined;
  /** The copies that were edited in the tool. */
  edited: { name: string; path: string }[];
  /** What Keep in step leaves for the user to look at. */
  held: Message[];
}

type Undoable = { undo: string };
type EditRequest = { id: string; path: string };
type Settings = Pick<Destination, 'stack' | 'part' | 'keepInStep' | 'secrets'>;

/** Publishing to remembered folders, which are chosen by the tools that read them. */
export interface Delivery {
  tools(project?: string): (Tool & { isSetUp: boolean })[];
  status(): Promise<DestinationStatus[]>;
  /** How many destinations are out of step, and will stay so until the user acts. */
  countBehind(): Promise<number>;
  /** Remembers folders for these tools, or this folder, to follow the active stack. It writes nothing there. */
  setUp(
    request:
      { tools: string[]; project?: string | undefined; apart?: boolean } | { folder: string },
  ): Undoable & { ids: string[] };
  change(id: string, patch: { [Key in keyof Settings]?: Settings[Key] | undefined }): Undoable;
  /** One change, which does what the previews with these fingerprints showed, or nothing. */
  sync(
    previews: readonly { id: string; fingerprint: string }[],
    signal?: AbortSignal,
  ): Promise<Undoable>;
  forget(id: string, withdraw: boolean): Promise<Undoable>;

  previewBringBack(
    request: EditRequest,
  ): Promise<{ layer: string; original: string; token: string; conflicts: Conflict[] }>;
  /** Merges an edit made in the tool into the original, and delivers the result. */
  bringBack(request: EditRequest & { token: string; choices: Choice[] }): Promise<Undoable>;
  /** `discard` sends the edited copy to the trash. `keep` makes it the user's own. */
  settleEdit(request: EditRequest & { how: 'discard' | 'keep' }): Promise<Undoable>;

  stillThere(): Promise<StillThere[]>;
  /** Sends one of `stillThere` to the trash. */
  takeOut(path: string): Promise<Undoable>;
  keepInStep: KeepInStep;
}

/** The screen has other ways forward than the command, and does not speak of publishing. */
function reworded(step: PlanStep): PlanStep {
  if (step.isEdited) return { ...step, message: message('delivery.edited') };
  const isNotOurs = step.message?.$message === 'publish.not-ours';
  return isNotOurs ? { ...step, message: message('delivery.not-ours') } : step;
}

export function createDelivery(
  context: DeliveryContext,
  readFingerprints: ReadFingerprints,
): Delivery {
  const { library, curation, operations, stacks, settings, homeFolder, env } = context;
  const destinations = createDestinations(context);
  const knownHashes: KnownHashes = new Map();
  const keepInStep = createKeepInStep(context, destinations, knownHashes);
  const readFacts = createFactsReader();
  const quietly = { signal: operations.closing, report: () => undefined };
  const tools = (project?: string): Tool[] => listTools(placesFor(homeFolder, env, project));

  /** The home folder is no project: its skills are the user's. */
  function projectAt(typed: string | undefined): string | undefined {
    const [project] = placesFor(homeFolder, env, typed).upwards;
    return project === realPathOf(homeFolder) ? undefined : project;
  }

  operations.onUndo(SYNCED, (undoing, id) =>
    undoing.editRecords((records) => {
      if (records.get(destinations.record, id).get('keepInStep') === 'on')
        records.put(destinations.record, id, 'keepInStep', 'paused');
    }),
  );

  /** For a change, which must not go by a scan or a hash from before it had the lock. */
  async function freshPlan(id: string, steps: Steps): Promise<DeliveryPlan> {
    await library.refresh();
    knownHashes.clear();
    return planDelivery(context, destinations.get(id), steps);
  }

  async function planAll(): Promise<Map<Destination, DeliveryPlan | Error>> {
    await betweenChanges(context, destinations.list());
    const plans = new Map<Destination, DeliveryPlan | Error>();
    for (const one of destinations.list())
      plans.set(one, await planDelivery(context, one, quietly, knownHashes).catch(asError));
    return plans;
  }

  function needsUser(plan: DeliveryPlan | Error): boolean {
    if (plan instanceof Error || plan.steps.some(({ isEdited }) => isEdited)) return true;
    const { id, keepInStep: setting } = plan.destination;
    const isSoonDone =
      setting === 'on' && !keepInStep.failureOf(id) && unattended(plan).held.length === 0;
    return plan.steps.some(isChange) && !isSoonDone;
  }

  async function statusOf(
    destination: Destination,
    plan: DeliveryPlan | Error,
    all: readonly DeliveryPlan[],
  ): Promise<DestinationStatus> {
    const named = tools()
      .filter(({ id }) => destination.tools.includes(id))
      .map(({ id, name }) => ({ id, name }));
    if (plan instanceof Error) {
      const failure = explainError(plan);
      return { destination, tools: named, plan: null, failure, edited: [], held: [] };
    }
    const { view, wanted, steps } = plan;
    const survey = createSurvey(placesFor(homeFolder, env, destination.project), readFacts, {
      planned: all.map((one) => plannedFolder(one.destination.folder, one)),
    });
    const unwanted = (name: string): boolean =>
      !wanted.has(name) && Boolean(view.find(name)?.winner) && !view.hiddenBy(name);
    const forecasts: DestinationStatus['tools'] = [];
    for (const tool of named) {
      const rules = AGENTS.find(({ id }) => id === tool.id);
      forecasts.push({
        ...tool,
        forecast: rules && forecastOf(await survey.view(rules), wanted, unwanted),
      });
    }
    return {
      destination,
      tools: forecasts,
      plan: summarize(destination.folder, { ...plan, steps: steps.map(reworded) }, ITEMS_SENT),
      failure: steps.some(isChange) ? keepInStep.failureOf(destination.id) : undefined,
      edited: steps.flatMap(({ name, path, isEdited }) => (isEdited ? { name, path } : [])),
      held: destination.keepInStep === 'on' ? unattended(plan).held : [],
    };
  }

  function foldersFor(request: Parameters<Delivery['setUp']>[0]): Destination[] {
    const stack = stacks.active().id;
    const fresh = (more: Partial<Destination>): Destination =>
      destinationSchema.parse({ id: crypto.randomUUID(), stack, tools: [], ...more });
    if ('folder' in request)
      return [fresh({ folder: resolveUserPath(request.folder, homeFolder) })];

    const project = projectAt(request.project);
    const known = tools(project);
    const unknown = request.tools.find((id) => !known.some((tool) => tool.id === id));
    if (unknown !== undefined) throw userError('usage.unknown-tool', { id: unknown });
    const inUse = destinations.list().filter((one) => one.project === project);
    return chooseFolders(known, request.tools, inUse, request.apart ?? false)
      .filter((one) => one.tools.some((id) => request.tools.includes(id)))
      .map((one) => ({
        ...(inUse.find(({ folder }) => folder === one.folder) ??
          fresh({ ...one, ...(project && { project }) })),
        ...one,
      }));
  }

  const publishing = (
    job: (steps: Steps, change: Change) => Promise<void>,
    signal?: AbortSignal,
  ): Promise<Undoable> =>
    curation.change(job, { kind: 'publish', signal }).then(({ undo }) => ({ undo }));

  /** Reading a history may take the write lock, so it comes before the change. */
  async function lookAtEdit({ id, path }: EditRequest) {
    const plan = await planDelivery(context, destinations.get(id), quietly);
    const step = editedStep(plan, path);
    return { plan, step, delivered: await deliveredVersion(curation, step) };
  }

  return {
    keepInStep,
    tools(typed) {
      const project = projectAt(typed);
      const taken = destinations
        .list()
        .flatMap((one) => (one.project === project ? one.tools : []));
      return tools(project).map((tool) => ({ ...tool, isSetUp: taken.includes(tool.id) }));
    },
    async status() {
      const plans = await planAll();
      const made = [...plans.values()].flatMap((plan) => (plan instanceof Error ? [] : plan));
      const statuses: DestinationStatus[] = [];
      for (const [destination, plan] of plans)
        statuses.push(await statusOf(destination, plan, made));
      return statuses;
    },

    countBehind: async () => [...(await planAll()).values()].filter(needsUser).length,

    setUp: (request) =>
      settings.transaction(() => {
        const chosen = foldersFor(request);
        const { undo } = operations.track(
          message('change.set-up-tools', { count: chosen.length, folder: chosen[0]?.folder ?? '' }),
          chosen.map(({ id }) => [destinations.record, id]),
          () => chosen.forEach((one) => destinations.save(one)),
        );
        return { undo, ids: chosen.map(({ id }) => id) };
      }),

    change(id, patch) {
      const given = Object.entries(patch).filter(([, value]) => value !== undefined);
      const { undo } = operations.track(
        message('change.destination', { folder: destinations.get(id).folder }),
        [[destinations.record, id]],
        () => {
          const before = destinations.get(id);
          // Another stack's skill of the same name holds other secrets, which nobody has ticked.
          const secrets = (patch.stack ?? before.stack) === before.stack ? before.secrets : [];
          destinations.save({ ...before, secrets, ...Object.fromEntries(given) });
        },
      );
      return { undo };
    },

    sync: (previews, signal) =>
      publishing(async (steps, change) => {
        const plans: DeliveryPlan[] = [];
        for (const { id, fingerprint } of previews) {
          const plan = await freshPlan(id, steps);
          if (fingerprintOf(plan.steps) !== fingerprint) throw userError('plan-changed');
          plans.push(plan);
        }
        const folder = plans[0]?.destination.folder ?? '';
        steps.describe(message('change.synced', { count: plans.length, folder }));
        for (const { destination, target, steps: planned } of plans) {
          await steps.eachPart(planned.filter(isChange), message('job.writing'), (step) => {
            change.onUndo(SYNCED, destination.id);
            return carryOut(steps, target, step);
          });
        }
      }, signal),

    async forget(id, withdraw) {
      const { folder } = destinations.get(id);
      const title = message('change.forgot-destination', { folder });
      const { record } = destinations;
      return publishing(async (steps, change) => {
        steps.describe(title);
        removeRecord(change, record, id);
        if (!withdraw) return;
        const plan = await planPublishing(library, null, folder, steps);
        await steps.eachPart(plan.steps.filter(isChange), title, (step) =>
          carryOut(steps, plan.target, step),
        );
      });
    },

    async previewBringBack(request) {
      const { plan, step, delivered } = await lookAtEdit(request);
      const { original, merge } = await prepareBringBack(context, plan, step, delivered);
      return {
        layer: original.layer.name,
        original: original.copy.path,
        token: merge.token,
        conflicts: conflictsOf(merge.plan),
      };
    },

    async bringBack({ token, choices, ...request }) {
      const { delivered } = await lookAtEdit(request);
      return publishing(async (steps) => {
        const plan = await freshPlan(request.id, steps);
        const step = editedStep(plan, request.path);
        const { original, merge } = await prepareBringBack(context, plan, step, delivered);
        if (merge.token !== token) throw userError('plan-changed.merge');
        steps.describe(message('change.brought-back', { name: step.name }));
        const writes = settledWrites(step.name, merge, choices);
        await steps.changeFiles(original.copy.path, writes, message('version.brought-back'));
        // The plan reads the original's files afresh, so it now has the merged ones.
        const merged = await planDelivery(context, plan.destination, steps);
        const next = merged.steps.find(({ path }) => path === step.path);
        if (next)
          await carryOut(steps, plan.target, {
            ...next,
            action: next.source ? 'update' : 'remove',
          });
      });
    },

    settleEdit: ({ id, path, how }) =>
      publishing(async (steps) => {
        const plan = await freshPlan(id, steps);
        const step = editedStep(plan, path);
        steps.describe(message(`change.edit-${how}`, { name: step.name }));
        if (how === 'keep')
          return steps.changeFiles(
            path,
            [{ path: NOTE_FILE, bytes: null }],
            message('version.made-own'),
          );
        await carryOut(steps, plan.target, { ...step, action: step.source ? 'update' : 'remove' });
      }),

    async stillThere() {
      await betweenChanges(context, destinations.list());
      return findStillThere(context, destinations, readFingerprints);
    },
    takeOut: (path) =>
      publishing(async (steps) => {
        const found = await findStillThere(context, destinations, readFingerprints);
        if (!found.some((one) => one.path === path))
          throw userError('skill-not-found.at-path', { path });
        await steps.trash(path);
      }),
  };
}
