/** What a library should hold after each change, worked out without any of the app's code. */

export const STACKS: Record<string, string[]> = {
  one: ['Shared', 'Team', 'Mine', 'Database'],
  two: ['Team', 'Other'],
};
export const LAYERS = [...new Set(Object.values(STACKS).flat())];
export const READ_ONLY = 'Shared';

export interface Spot {
  layer: string;
  name: string;
}

/** Bodies are made of words that are each written only once, so that every one can be traced. */
export interface Copy extends Spot {
  id: string;
  body: string;
  draft?: string | undefined;
  /** The id of the copy that this one is a link to. */
  target?: string | undefined;
  /** The bodies that its history must hold. */
  past: string[];
  /** Its history may also hold those of a skill that it replaced, or was replaced by. */
  sharesHistory?: boolean;
}

export interface Model {
  copies: Copy[];
  /** What is kept under a name: `alpha tag t1`, `alpha variable V2`, or `alpha off STACK`. */
  marks: string[];
  /** A link in the trash leads to a place, whichever skill is there by then. */
  trash: { copy: Copy; marks: string[]; leadsTo: Spot }[];
  published: Record<string, string>;
}

export type Clash = 'refuse' | 'replace' | 'keep-both';

/** `word` is new in each command. It is the text to write, and the id of a copy that is made. */
export type Command = { word: string; at: Spot } & (
  | { type: 'create' | 'edit-outside' | 'draft' | 'delete' | 'tag' | 'variable' | 'publish' }
  | { type: 'edit'; base: string }
  | { type: 'rename'; name: string }
  | { type: 'link'; layer: string }
  | { type: 'move' | 'copy'; layer: string; onClash: Clash }
  | { type: 'switch'; stack: string; on: boolean }
  | { type: 'put-back'; id: string }
);

export const copyAt = ({ copies }: Model, { layer, name }: Spot) =>
  copies.find((copy) => copy.layer === layer && copy.name === name);
export const withId = ({ copies }: Model, id?: string) => copies.find((copy) => copy.id === id);
export const originalOf = (model: Model, copy: Copy) => withId(model, copy.target) ?? copy;
export const withLinks = ({ copies }: Model, copy: Copy) => [
  copy,
  ...copies.filter(({ target }) => target === copy.id),
];
export const nameIn = (mark: string) => mark.split(' ')[0];

/** A switch is for one stack, and the other marks are for all. */
export function isMarkOf(mark: string, copies: Spot[]) {
  const [name, kind, stack = ''] = mark.split(' ');
  return copies.some(
    (copy) => copy.name === name && (kind !== 'off' || STACKS[stack]?.includes(copy.layer)),
  );
}

const marksOf = (model: Model, copies: Spot[]) =>
  model.marks.filter((mark) => isMarkOf(mark, copies));

function addMarks(model: Model, marks: string[], to: Spot[]) {
  const renamed = marks.map((mark) => mark.replace(/^\S+/, to[0]?.name ?? ''));
  model.marks.push(...renamed.filter((mark) => isMarkOf(mark, to)));
}

export function remove(model: Model, copies: Copy[]) {
  model.copies = model.copies.filter((copy) => !copies.includes(copy));
}

/** Takes a copy, and the links to it, to another layer or name. */
export function relocate(model: Model, copy: Copy, { layer, name }: Spot) {
  const all = withLinks(model, copy);
  const marks = marksOf(model, all);
  copy.layer = layer;
  for (const each of all) each.name = name;
  addMarks(model, marks, all);
}

/** Frees a place in the layer, and says which. Links to a replaced skill lead to the new one. */
function makeRoom(model: Model, source: Copy, layer: string, onClash: Clash, id: string) {
  const old = copyAt(model, { layer, name: source.name });
  if (!old) return { layer, name: source.name };
  if (onClash === 'keep-both') {
    let number = 2;
    while (copyAt(model, { layer, name: `${source.name}-${number}` })) number++;
    return { layer, name: `${source.name}-${number}` };
  }
  if (onClash === 'refuse' || originalOf(model, old) === originalOf(model, source)) return null;
  for (const link of withLinks(model, old).slice(1)) link.target = id;
  remove(model, [old]);
  return { layer, name: source.name, sharesHistory: true };
}

function winnersOf(model: Model) {
  const ranked = (STACKS.one ?? []).flatMap((layer) =>
    model.copies.filter((copy) => copy.layer === layer),
  );
  return Object.fromEntries(
    ranked
      .filter(({ name }) => !model.marks.includes(`${name} off one`))
      .map((copy) => [copy.name, originalOf(model, copy).body]),
  );
}

/** Changes the model in place. False means that the command must be refused. */
function carryOut(model: Model, command: Command) {
  const { word, at } = command;
  if (command.type === 'create')
    return model.copies.push({ ...at, id: word, body: word, past: [word] });
  if (command.type === 'publish') return (model.published = winnersOf(model));
  if (command.type === 'put-back') {
    const item = model.trash.find(({ copy }) => copy.id === command.id);
    if (!item) return false;
    model.trash = model.trash.filter((other) => other !== item);
    addMarks(model, item.marks, [item.copy]);
    if (item.copy.target) item.copy.target = copyAt(model, item.leadsTo)?.id ?? 'nothing';
    return model.copies.push(item.copy);
  }

  const copy = copyAt(model, at);
  if (!copy) return false;
  const original = originalOf(model, copy);
  switch (command.type) {
    case 'edit':
      if (original.body !== command.base) return false;
      original.past.push(original.body, word);
      return (original.body = word);
    case 'edit-outside':
      return (original.body += ` ${word}`);
    case 'draft':
      return (copy.draft = word);
    case 'tag':
    case 'variable':
      return model.marks.push(`${copy.name} ${command.type} ${word}`);
    case 'switch': {
      const mark = `${copy.name} off ${command.stack}`;
      model.marks = model.marks.filter((other) => other !== mark);
      return command.on || model.marks.push(mark);
    }
    case 'link':
      return model.copies.push({
        ...at,
        layer: command.layer,
        id: word,
        target: original.id,
        body: '',
        past: [],
      });
    case 'rename':
      if (original.layer === READ_ONLY) return false;
      relocate(model, original, { layer: original.layer, name: command.name });
      return true;
    case 'delete': {
      const all = withLinks(model, copy);
      remove(model, all);
      // What another copy still has stays with that one.
      for (const each of all)
        model.trash.push({
          copy: each,
          leadsTo: { layer: original.layer, name: original.name },
          marks: marksOf(model, [each]).filter((mark) => !isMarkOf(mark, model.copies)),
        });
      return true;
    }
    case 'copy': {
      const spot = makeRoom(model, copy, command.layer, command.onClash, word);
      if (!spot) return false;
      addMarks(model, marksOf(model, [copy]), [spot]);
      const { body } = original;
      return model.copies.push({ ...spot, id: word, body, past: [body], draft: copy.draft });
    }
    case 'move': {
      if (command.layer === copy.layer) return false;
      const spot = makeRoom(model, copy, command.layer, command.onClash, copy.id);
      if (!spot) return false;
      // A link becomes a copy where it cannot stay a link.
      if (copy.target && (spot.name !== copy.name || spot.layer === 'Database'))
        Object.assign(copy, { target: undefined, body: original.body, past: [original.body] });
      relocate(model, copy, spot);
      return true;
    }
  }
}

function isPossible(before: Model, after: Model) {
  const readOnly = ({ copies }: Model) =>
    JSON.stringify(
      copies.flatMap(({ layer, id, name, body }) => (layer === READ_ONLY ? [id, name, body] : [])),
    );
  return (
    readOnly(before) === readOnly(after) &&
    after.copies.every((copy) => {
      const target = withId(after, copy.target);
      const isOnDisk = ![copy.layer, target?.layer].includes('Database');
      return copyAt(after, copy) === copy && (!copy.target || (target && isOnDisk));
    })
  );
}

/** The model after a command, or null if the command must be refused. */
export function after(model: Model, command: Command): Model | null {
  const next = structuredClone(model);
  if (!carryOut(next, command) || !isPossible(model, next)) return null;
  // Nothing stays on a name that no copy has.
  return { ...next, marks: [...new Set(marksOf(next, next.copies))] };
}

/** The model does not cover links to links. */
export const hasChain = (model: Model) =>
  model.copies.some(({ target }) => withId(model, target)?.target);

/** What can be seen from outside. */
export function picture(model: Model) {
  const where = ({ layer, name }: Spot) => `${layer}/${name}`;
  const copies = model.copies.map((copy) => {
    const original = originalOf(model, copy);
    return [
      where(copy),
      copy === original ? `${copy.name}: ${copy.body}` : `-> ${where(original)}`,
    ];
  });
  return {
    copies: Object.fromEntries(copies) as Record<string, string>,
    drafts: model.copies
      .flatMap((copy) => (copy.draft ? `${where(copy)} ${copy.draft}` : []))
      .sort(),
    marks: model.marks.toSorted(),
    published: model.published,
  };
}
