import { message, type Message } from '../../../shared/messages/message.ts';
import { nameSet } from '../../../shared/stack/precedence.ts';
import type { StackPatch } from '../../../shared/stack/stack-schema.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import {
  isSameValue,
  RECORD_EDITS,
  type Change,
  type Done,
  type Operations,
  type RecordKind,
} from '../operations/index.ts';
import { createChannel } from '../topics.ts';
import type { Library } from './create-library.ts';
import { titleOfStackChange } from './stack-change-title.ts';
import { activeStackRecord, stackRecords, switchBelonging } from './stack-records.ts';
import type { Stacks } from './stacks.ts';

/** One edit took `from` out of a stack and put `to` in, as when a layer is given another folder. */
interface LayerExchange {
  from: Layer;
  to: Layer;
}

/** What the user does to stacks. Each is listed under recent changes, with its Undo. */
export interface StackChanges {
  /** Adds the stack, or replaces the one with its id. */
  save(stack: Stack): Done<Stack>;
  /** Changes only these parts, so that what another window changed meanwhile stays. */
  update(id: string, patch: StackPatch): Done<Stack>;
  remove(id: string): Done<void>;
  switchSkills(names: readonly string[], on: boolean): Done<void>;
  /** Switches a skill off in the active stack as one step of a larger change. */
  switchOffIn(change: Change, name: string): void;
  /** Saves the stack and makes it active, as one change. `also` may edit more records. */
  adopt(
    stack: Stack,
    title: Message,
    also: { record: [RecordKind, string]; edit: () => void },
  ): Done<Stack>;
  /** Returns the function that stops it. */
  onLayerExchanged(listener: (exchange: LayerExchange) => void): () => void;
}

export function createStackChanges(
  stacks: Stacks,
  library: Library,
  operations: Operations,
): StackChanges {
  // Undo saves through the record, and may give a layer its old folder again.
  const records = stackRecords({ ...stacks, save: saveEdited }, library);
  const active = activeStackRecord(stacks);
  const switches = switchBelonging(stacks);
  for (const kind of [records, active, switches]) operations.register(kind);
  const exchanged = createChannel<LayerExchange>();

  function saveEdited(stack: Stack): Stack {
    const before = stacks.list().find(({ id }) => id === stack.id)?.layers ?? [];
    const saved = stacks.save(stack);
    const onlyIn = (layers: readonly Layer[], others: readonly Layer[]): Layer[] =>
      layers.filter(({ source }) => !others.some((other) => isSameValue(other.source, source)));
    for (const from of onlyIn(before, saved.layers))
      for (const to of onlyIn(saved.layers, before)) exchanged.send({ from, to });
    return saved;
  }

  return {
    onLayerExchanged: exchanged.subscribe,
    save(stack) {
      const before = stacks.list().find(({ id }) => id === stack.id);
      const title = before
        ? titleOfStackChange(before, stack)
        : message('change.stack-made', { name: stack.name });
      return operations.track(title, [[records, stack.id]], () => saveEdited(stack));
    },
    update: (id, patch) =>
      operations.track(
        titleOfStackChange(stacks.get(id), { ...stacks.get(id), ...patch }),
        [[records, id]],
        () => saveEdited({ ...stacks.get(id), ...patch }),
      ),
    remove(id) {
      const name = stacks.list().find((stack) => stack.id === id)?.name ?? id;
      return operations.track(
        message('change.stack-deleted', { name }),
        [
          [records, id],
          [active, ''],
        ],
        () => stacks.remove(id),
      );
    },
    switchSkills(names, on) {
      const title = message(on ? 'change.switched-on' : 'change.switched-off', {
        count: names.length,
        name: names[0] ?? '',
      });
      return operations.track(
        title,
        [...nameSet(names)].map((name) => [switches, name]),
        () => stacks.switchSkills(names, on),
      );
    },
    switchOffIn(change, name) {
      const [key, item] = [name.normalize(), `block:${stacks.active().id}`];
      if (switches.get(key).has(item)) return;
      change.onUndo(RECORD_EDITS, [{ kind: switches.id, key, item, after: true }]);
      change.editRecords((batch) => batch.put(switches, key, item, true));
    },
    adopt: (stack, title, also) =>
      operations.track(title, [[records, stack.id], [active, ''], also.record], () => {
        const saved = stacks.save(stack);
        stacks.activate(saved.id);
        also.edit();
        return saved;
      }),
  };
}
