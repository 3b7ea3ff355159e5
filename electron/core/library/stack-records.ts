import { userError } from '../../../shared/errors.ts';
import { nameSet } from '../../../shared/stack/precedence.ts';
import { layerSchema, stackSchema } from '../../../shared/stack/stack-schema.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import { isSameValue, type Belonging, type RecordKind } from '../operations/index.ts';
import { realLocationOf } from '../skill-files/index.ts';
import { pathWithin } from '../storage/index.ts';
import type { Library } from './create-library.ts';
import type { Stacks } from './stacks.ts';

type List = 'allow' | 'block';

/** An item of a record is a list with a name or a stack's id: `block:memo`. */
function splitItem(item: string): [list: string, rest: string] {
  const [list = '', ...rest] = item.split(':');
  return [list, rest.join(':')];
}

/** The list with these names on or off it. The others keep their order. */
function withNames(list: readonly string[], wanted: ReadonlyMap<string, boolean>): string[] {
  const present = nameSet(list);
  return [
    ...list.filter((name) => wanted.get(name.normalize()) !== false),
    ...[...wanted].flatMap(([name, isOn]) => (isOn && !present.has(name) ? name : [])),
  ];
}

async function namesIn(library: Library, layers: readonly Layer[]): Promise<Set<string>> {
  const views = await Promise.all(layers.map((layer) => library.layerView(layer)));
  return nameSet(views.flatMap(({ copies }) => copies.map(({ name }) => name)));
}

/** A stack as a record. Each catalogue, and each name on its lists, is an item, so that Undo can leave later ones alone. */
export function stackRecords(stacks: Stacks, library: Library): RecordKind {
  const find = (id: string): Stack | undefined => stacks.list().find((stack) => stack.id === id);
  return {
    id: 'stack',
    store: 'settings',
    subjectOf: (id, item) => splitItem(item)[1] || (find(id)?.name ?? id),
    get(id) {
      const stack = find(id);
      if (!stack) return new Map();
      const names = (list: List): [string, unknown][] =>
        stack[list]?.map((name) => [`${list}:${name}`, true]) ?? [];
      return new Map<string, unknown>([
        ['name', stack.name],
        ['layers', stack.layers],
        ...(stack.catalogues ?? []).map((one) => [`catalogue:${one.address}`, one] as const),
        ['hasAllowList', stack.allow !== null],
        ...names('allow'),
        ...names('block'),
      ]);
    },
    set(records) {
      for (const [id, items] of records) {
        const names = (list: List): string[] =>
          [...items.keys()].map(splitItem).flatMap(([from, name]) => (from === list ? name : []));
        // Older Undo data has the whole list as one item.
        const catalogues = [...items].flatMap(([item, value]) =>
          /^catalogues?$/.test(splitItem(item)[0]) ? value : [],
        );
        const { data } = stackSchema.safeParse({
          id,
          name: items.get('name'),
          layers: items.get('layers'),
          allow: items.get('hasAllowList') ? names('allow') : null,
          block: names('block').sort(),
          ...(catalogues.length > 0 && { catalogues }),
        });
        if (items.size === 0) stacks.remove(id);
        else if (data) stacks.save(data);
        else throw userError('cannot-undo.stack');
      }
    },
    /** A rename changes the lists of the stacks that hold the skill, and so missed the layers that come back now. */
    async followNewNames(id, items, renames) {
      if (renames.length === 0) return items;
      const rootOf = (layer: Layer): string =>
        realLocationOf({ backend: library.backend(layer), path: '' });
      const layers = layerSchema.array().catch([]).parse(items.get('layers'));
      const present = new Set(find(id)?.layers.map(rootOf));
      const followed = new Map(items);
      for (const { from, to, entries } of renames) {
        const holding = layers.filter((layer) =>
          entries.some((entry) => pathWithin(rootOf(layer), entry) !== null),
        );
        if (holding.every((layer) => present.has(rootOf(layer)))) continue;
        const others = await namesIn(
          library,
          layers.filter((layer) => !holding.includes(layer)),
        );
        for (const list of ['allow', 'block']) {
          if (followed.has(`${list}:${from}`)) followed.set(`${list}:${to}`, true);
          if (!others.has(from.normalize())) followed.delete(`${list}:${from}`);
        }
      }
      return followed;
    },
  };
}

export function activeStackRecord(stacks: Stacks): RecordKind {
  return {
    id: 'active-stack',
    store: 'settings',
    subjectOf: () => stacks.active().name,
    get: () => new Map([['id', stacks.active().id]]),
    set(records) {
      const wanted = stacks.list().find(({ id }) => id === records.get('')?.get('id'));
      if (wanted) stacks.activate(wanted.id);
    },
  };
}

/** The names that have a copy in the saved stack with this id or, without an id, in any. */
export async function namesInUse(
  library: Library,
  stacks: Stacks,
  id?: string,
): Promise<Set<string>> {
  await library.refresh();
  const layers = stacks
    .list()
    .flatMap((stack) => (id === undefined || stack.id === id ? stack.layers : []));
  return namesIn(library, layers);
}

/** A name's place on each stack's allow and block lists, which is its on/off switch. */
export function switchBelonging(stacks: Stacks): Belonging {
  const sets = new WeakMap<readonly string[], Set<string>>();
  function has(list: readonly string[] | null, name: string): boolean {
    if (list && !sets.has(list)) sets.set(list, nameSet(list));
    return list !== null && sets.get(list)?.has(name.normalize()) === true;
  }

  return {
    id: 'switch',
    store: 'settings',
    keyedBy: 'name',
    subjectOf: (name) => name,
    stackOf: (item) => splitItem(item)[1],
    get: (name) =>
      new Map(
        stacks
          .list()
          .flatMap((stack) =>
            (['allow', 'block'] as const).flatMap((list) =>
              has(stack[list], name) ? [[`${list}:${stack.id}`, true] as const] : [],
            ),
          ),
      ),
    set(records) {
      for (const stack of stacks.list()) {
        const wanted = (list: List): Map<string, boolean> =>
          new Map(
            [...records].map(([name, items]) => [
              name.normalize(),
              items.has(`${list}:${stack.id}`),
            ]),
          );
        const next = {
          ...stack,
          allow: stack.allow && withNames(stack.allow, wanted('allow')),
          block: withNames(stack.block, wanted('block')),
        };
        if (!isSameValue(next, stack)) stacks.save(next);
      }
    },
  };
}
