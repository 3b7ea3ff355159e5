import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { userError } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { Destination } from '../../../shared/stack/destination.ts';
import { faultOf, nameSet, visibleWinners } from '../../../shared/stack/precedence.ts';
import { listTools, placesFor, type Tool } from '../agents/index.ts';
import type { Curation } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import { examplesLeftOut, type StackView } from '../library/index.ts';
import type { Job } from '../operations/index.ts';
import { realPathOf } from '../storage/index.ts';
import { isChange } from './carry-out.ts';
import { reads } from './choose-folders.ts';
import { planPublishing, type KnownHashes, type PlannedSteps, type PlanStep } from './plan.ts';

/** A few skills are deleted or renamed by hand. When more vanish at once, a drive may be away. */
const MOST_VANISHED = 3;

export type DeliveryContext = Foundation & { curation: Curation };

export interface DeliveryPlan extends PlannedSteps {
  destination: Destination;
  view: StackView;
  tools: Tool[];
  /** The names that the tools should have. */
  wanted: Set<string>;
  /** The name of a layer that skills were delivered from, and that has turned up empty. */
  emptied: string | undefined;
  /** The removals of copies that were published from somewhere else, such as by a colleague. */
  foreign: PlanStep[];
}

/** Whether a skill is among those that were chosen for the destination. */
export function partCheck(
  { curation }: DeliveryContext,
  { part }: Destination,
): (name: string) => boolean {
  if (!part) return () => true;
  const tagged = part.tags.flatMap((tag) => [...curation.tags.namesWith(tag)]);
  const chosen = nameSet([...part.names, ...tagged]);
  return (name) => chosen.has(name.normalize());
}

/** Undefined where the published copy does not say. */
const cameFrom = ({ existing }: PlanStep, marks: readonly string[]): boolean | undefined =>
  existing?.note?.from?.some((mark) => marks.includes(mark));

/** A drive that is away may leave an empty folder. What the user took out in the app is in the trash. */
async function findEmptied(
  { library, curation }: DeliveryContext,
  { layers }: StackView,
  folder: string,
  steps: readonly PlanStep[],
): Promise<string | undefined> {
  for (const { layer, copies } of layers) {
    if (copies.length > 0 || layer.source.kind !== 'folder') continue;
    const marks = library.originMarks(layer, folder);
    const lost = steps.filter((step) => isChange(step) && cameFrom(step, marks));
    if (lost.length === 0) continue;
    const takenOut = (await curation.listTrash())
      .filter((item) => item.reason !== 'replaced' && item.kind !== 'file')
      .filter((item) => isDeepStrictEqual(item.layer.source, layer.source));
    if (lost.some(({ name }) => !takenOut.some((item) => item.name === name))) return layer.name;
  }
  return undefined;
}

/** A long change is announced file by file, and a plan for each announcement would hold it up. */
export async function betweenChanges(
  { operations }: DeliveryContext,
  toPlan: readonly Destination[],
): Promise<void> {
  if (toPlan.length > 0) await operations.exclusively(() => undefined);
}

/** It announces nothing unless it finds a change on disk, so it may run on every announcement. */
export async function planDelivery(
  context: DeliveryContext,
  destination: Destination,
  job: Job,
  knownHashes?: KnownHashes,
): Promise<DeliveryPlan> {
  const { library, stacks, homeFolder, env } = context;
  const { folder, project, secrets } = destination;
  const stack = stacks.list().find(({ id }) => id === destination.stack);
  if (!stack) throw userError('stack-not-found.destination');
  const tools = listTools(placesFor(homeFolder, env, project)).filter(({ id }) =>
    destination.tools.includes(id),
  );
  if (tools.length === 0 && !existsSync(folder))
    throw userError('system.missing', { path: folder });
  const moved = tools.find((tool) => !reads(tool, folder));
  if (moved) throw userError('destination-unread', { tool: moved.name, folder });

  const view = await library.view(stack);
  const isChosen = partCheck(context, destination);
  const examples = examplesLeftOut(view, context.dataFolder);
  const isInPart = (name: string): boolean => isChosen(name) && !examples.has(name);
  const readByAll = new Set(
    (tools[0]?.folders ?? [])
      .filter((one) => tools.every((tool) => reads(tool, one)))
      .map(realPathOf),
  );
  const planned = await planPublishing(library, view, folder, job, {
    includesSecret: (skill, file) =>
      secrets.some((one) => one.skill === skill && one.file === file),
    isInPart,
    mayBeLayer: true,
    isReadInPlace: ({ realFolder }) =>
      realFolder !== undefined && readByAll.has(dirname(realFolder)),
    knownHashes,
  });
  const wanted = new Set(
    visibleWinners(view)
      .map(({ name }) => name)
      .filter(isInPart),
  );
  const emptied = await findEmptied(context, view, folder, planned.steps);
  const marks = stack.layers.flatMap((layer) => library.originMarks(layer, folder));
  const foreign = planned.steps.filter(
    (step) => step.action === 'remove' && !view.find(step.name) && cameFrom(step, marks) === false,
  );
  return { ...planned, destination, view, tools, wanted, emptied, foreign };
}

/** The changes that are safe with nobody looking, and why the others wait for the user. */
export function unattended({ steps, view, emptied, foreign }: DeliveryPlan): {
  changes: PlanStep[];
  held: Message[];
} {
  if (emptied !== undefined)
    return { changes: [], held: [message('delivery.held-emptied', { layer: emptied })] };
  const vanished = steps.filter(({ action, name }) => action === 'remove' && !view.find(name));
  if (vanished.length > MOST_VANISHED || (vanished.length > 0 && vanished.length === steps.length))
    return { changes: [], held: [message('delivery.held-vanished', { count: vanished.length })] };

  const held = foreign.map(({ name }) => message('delivery.held-foreign', { name }));
  const changes = steps.filter(isChange).filter((step) => {
    if (foreign.includes(step)) return false;
    const { override: broken } = step;
    if (!broken) return true;
    const values = { name: step.name, layer: broken.layer, fault: faultOf(broken) ?? '' };
    held.push(message('delivery.held-broken', values));
    return false;
  });
  return { changes, held };
}
