import { findAgent } from '../../../shared/agents/agents.ts';
import { userError } from '../../../shared/errors.ts';
import { isAgent } from '../../../shared/models/model-choice.ts';
import {
  createExplainer,
  type Answer,
  type CopyName,
  type RecordedCopy,
  type Standing,
} from '../../../shared/playground/why-not.ts';
import type { ChatEvent } from '../../../shared/turns/events.ts';
import { eventsOf, loadsIn } from '../../../shared/turns/turn-view.ts';
import type { Foundation } from '../foundation.ts';
import { foldForSearch } from './chat-store.ts';
import type { LibraryRecord } from './library-record.ts';
import type { TurnStore } from './turn-store.ts';

/** Typing a name narrows the rest. */
const SHOWN_ANSWERS = 50;

type Dependencies = Pick<Foundation, 'library' | 'stacks'> & { turnStore: TurnStore };

export interface WhyNot {
  answers: (CopyName & Answer)[];
  total: number;
  /** The stack that the turn used, if it used one. */
  stack: string | null;
}

/** The copies that the user can see today but that the turn's library did not hold. */
async function copiesOutside(
  { source, copies, layersOff }: LibraryRecord,
  { library, stacks }: Dependencies,
): Promise<RecordedCopy[]> {
  const stack =
    stacks.list().find(({ id }) => source.kind === 'stack' && id === source.id) ?? stacks.active();
  const recorded = new Set(copies.map(({ path }) => path));
  const standing = (layer: string): Standing =>
    source.kind === 'agent'
      ? { is: 'unlisted', agent: source.agent, agentName: findAgent(source.agent).name }
      : { is: layersOff.includes(layer) ? 'layer-off' : 'absent' };
  const layers = await Promise.all(
    stack.layers
      .filter(({ name, enabled }) => enabled || layersOff.includes(name))
      .map((layer) => library.layerView(layer)),
  );
  // To an agent, the copies that were delivered to it are skills like any other.
  const delivered = source.kind === 'agent' ? undefined : await library.delivered(stack);
  return layers
    .flatMap((layer) => layer.copies)
    .flatMap(({ name, layer, path }) =>
      recorded.has(path) || delivered?.has(path) ? [] : { name, layer, path, ...standing(layer) },
    );
}

function isByAgent(events: readonly ChatEvent[]): boolean {
  return eventsOf(events, 'turn-started').some(({ model }) => isAgent(model));
}

/** The paths of the earlier loads that a turn could see. A model gets an agent's words, and not its calls. */
function stillLoaded(
  turn: number,
  events: readonly ChatEvent[],
  turnStore: TurnStore,
): Set<string> {
  const earlier = turnStore.loadedBefore(turnStore.get(turn));
  const seen = isByAgent(events)
    ? earlier
    : earlier.filter(
        (load) => load.type === 'skill-attached' || !isByAgent(turnStore.events(load.turn)),
      );
  return new Set(seen.map(({ path }) => path));
}

/** One answer for each copy whose name holds `query`. An exact name comes first. */
export async function whyNot(
  turn: number,
  query: string,
  dependencies: Dependencies,
): Promise<WhyNot> {
  const { turnStore } = dependencies;
  const record = turnStore.library(turn);
  if (!record) {
    throw userError('no-record');
  }
  const wanted = foldForSearch(query.trim());
  const matching = [...record.copies, ...(await copiesOutside(record, dependencies))].filter(
    ({ name }) => foldForSearch(name).includes(wanted),
  );
  const isExact = ({ name }: CopyName): number => Number(foldForSearch(name) === wanted);
  const events = turnStore.events(turn, ['skills-offered']);
  const explain = createExplainer(events, stillLoaded(turn, events, turnStore));
  return {
    answers: matching
      .sort((left, right) => isExact(right) - isExact(left))
      .slice(0, SHOWN_ANSWERS)
      .map((copy) => ({ name: copy.name, layer: copy.layer, path: copy.path, ...explain(copy) })),
    total: matching.length,
    stack: record.source.kind === 'stack' ? record.source.id : null,
  };
}

export function countOfferedNotLoaded(turn: number, turnStore: TurnStore): number {
  const events = turnStore.events(turn, ['skills-offered']);
  const offered = new Set(
    eventsOf(events, 'skills-offered').flatMap(({ skills }) => skills.map(({ name }) => name)),
  );
  return offered.difference(new Set(loadsIn(events).map(({ name }) => name))).size;
}
