/** A real library that is changed and looked at in the terms of `library-model.ts`. */
import fs from 'node:fs';
import { join, relative, sep } from 'node:path';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { Core } from '../electron/core/create-core.ts';
import { hashOf } from '../electron/core/storage/index.ts';
import { newLayer } from '../shared/stack/stack.ts';
import { folderState } from './folder-state.ts';
import { skillText, writeFiles } from './folders.ts';
import {
  after,
  hasChain,
  LAYERS,
  originalOf,
  picture,
  READ_ONLY,
  STACKS,
  type Command,
  type Model,
  type Spot,
} from './library-model.ts';
import { apiOf, type Api } from './test-api.ts';

const NAMES = ['alpha', 'beta', 'gamma'];
const textOf = (name: string, body: string) => skillText(name, 'Does things.', body);
const bodyIn = (text: string) => text.split('---\n\n')[1] ?? '';
const wordsIn = (texts: string[]): string[] => texts.join(' ').match(/\b(?:w|outside)\d+\b/g) ?? [];

/** The dice for one step. What they pick depends on what the library holds by then. */
export const dice = <Type extends string>(types: Type[]) =>
  fc.record({
    type: fc.noBias(fc.constantFrom(...types)),
    pick: fc.noBias(fc.nat(59)),
    layer: fc.noBias(fc.constantFrom(...LAYERS)),
    name: fc.constantFrom(...NAMES),
    onClash: fc.constantFrom('keep-both', 'replace', 'refuse'),
    on: fc.boolean(),
  });

type Dice =
  ReturnType<typeof dice<Command['type']>> extends fc.Arbitrary<infer Value> ? Value : never;

/** Null for what a user could not ask for now. */
export function commandFor(
  model: Model,
  { type, pick, ...rest }: Dice,
  number: number,
): Command | null {
  const word = type === 'edit-outside' ? `outside${number}` : `w${number}`;
  const copy =
    type === 'put-back'
      ? model.trash[pick % model.trash.length]?.copy
      : model.copies[pick % model.copies.length];
  if (type === 'create') return { type, word, at: { layer: rest.layer, name: rest.name } };
  if (!copy) return null;
  const { body, layer: home } = originalOf(model, copy);
  const stacks = Object.keys(STACKS).filter((id) => STACKS[id]?.includes(copy.layer));
  const stack = stacks[pick % stacks.length] ?? '';
  const at = { layer: copy.layer, name: copy.name };
  const command = { ...rest, type, word, at, stack, base: body, id: copy.id };
  if (type === 'rename' && rest.name === copy.name) return null;
  if (type === 'edit-outside' && home === 'Database') return null;
  const next = after(model, command);
  if (next) return hasChain(next) ? null : command;
  return type === 'link' || type === 'edit-outside' ? null : command;
}

/** Fills an empty home. `core` is only used to look, unless its router is passed to `perform`. */
export function modelledLibrary(core: Core) {
  const home = core.homeFolder;
  const own = apiOf(core);
  const layerOf = (name: string) =>
    newLayer(
      name,
      name === 'Database'
        ? { kind: 'database', id: name }
        : { kind: 'folder', path: join(home, name) },
      { readOnly: name === READ_ONLY },
    );
  const pathOf = ({ layer, name }: Spot) =>
    core.library.backend(layerOf(layer)).locate(`${name}/SKILL.md`);
  const spotOf = (path: string) => path.split(/[\\/]/).slice(-3, -1).join('/');
  const folders = LAYERS.filter((layer) => layer !== 'Database');
  const copies = [
    { layer: READ_ONLY, name: 'alpha', id: 'w1001' },
    { layer: 'Team', name: 'beta', id: 'w1002' },
    { layer: 'Mine', name: 'alpha', id: 'w1003' },
    { layer: 'Mine', name: 'beta', id: 'w1004' },
    { layer: 'Mine', name: 'gamma', id: 'w1005' },
  ].map((copy) => ({ ...copy, body: copy.id, past: [] }));
  const link = { layer: 'Other', name: 'beta', id: 'link', target: 'w1002', body: '', past: [] };
  const start: Model = {
    copies: [...copies, link],
    marks: ['beta off two', 'gamma off one'],
    trash: [],
    published: {},
  };
  const written = new Set(copies.map(({ id }) => id));

  for (const folder of [...folders, 'Published']) fs.mkdirSync(join(home, folder));
  for (const { layer, name, body } of copies)
    writeFiles(home, { [`${layer}/${name}/SKILL.md`]: textOf(name, body) });
  fs.symlinkSync(join(home, 'Team', 'beta'), join(home, 'Other', 'beta'), 'junction');
  const stacks = Object.entries(STACKS).map(([id, layers]) => ({
    id,
    name: id,
    layers: layers.map(layerOf),
    allow: null,
    block: [id === 'one' ? 'gamma' : 'beta'],
  }));
  writeFiles(core.dataFolder, {
    'settings.json': JSON.stringify({ stacks: { active: 'one', saved: stacks } }),
  });
  /** The ids of the items in the trash, by the ids of the model's copies. */
  const trashIds = new Map<string, string>();

  /** Gives the handle for Undo, if there is one. */
  async function perform(api: Api, model: Model, command: Command): Promise<string | undefined> {
    const { word, at } = command;
    const [path, names] = [pathOf(at), [at.name]];
    switch (command.type) {
      case 'create': {
        const { undo } = await api.authoring.create({
          layer: layerOf(at.layer),
          text: textOf(at.name, word),
        });
        written.add(word);
        return undo;
      }
      case 'edit': {
        const baseHash = hashOf(textOf(at.name, command.base));
        await api.editor.save({ path, file: 'SKILL.md', text: textOf(at.name, word), baseHash });
        written.add(word);
        return (await api.operations.recent())[0]?.id;
      }
      case 'edit-outside':
        written.add(word);
        fs.appendFileSync(path, ` ${word}`);
        return undefined;
      case 'link':
        fs.symlinkSync(
          fs.realpathSync(join(path, '..')),
          join(home, command.layer, at.name),
          'junction',
        );
        return undefined;
      case 'draft':
        await api.editor.keepDraft({
          path,
          file: 'notes.md',
          text: word,
          baseHash: null,
        });
        return undefined;
      case 'variable':
        await api.agent.saveVariable({ skill: at.name, name: word, kind: 'text' });
        return undefined;
      case 'tag':
        return (await api.authoring.changeTags({ names, add: [word] })).undo;
      case 'switch': {
        await api.stacks.activate({ id: command.stack });
        const { undo } = await api.stacks.switchSkills({ names, on: command.on });
        await api.stacks.activate({ id: 'one' });
        return undo;
      }
      case 'rename':
        return (await api.authoring.rename({ path, name: command.name })).undo;
      case 'copy':
        return (
          await api.authoring.copy({
            path,
            layer: layerOf(command.layer),
            onClash: command.onClash,
          })
        ).undo;
      case 'move':
        return (
          await api.authoring.move({
            paths: [path],
            layer: layerOf(command.layer),
            onClash: command.onClash,
          })
        ).undo;
      case 'delete': {
        const { undo } = await api.authoring.delete({ paths: [path] });
        const items = await api.authoring.trash();
        for (const { copy } of after(model, command)?.trash.slice(model.trash.length) ?? [])
          trashIds.set(
            copy.id,
            items.find(({ name, layer }) => name === copy.name && layer.name === copy.layer)?.id ??
              '',
          );
        return undo;
      }
      case 'put-back':
        return (await api.authoring.putBack({ id: trashIds.get(command.id) ?? '' })).undo;
      case 'publish': {
        const request = { folder: join(home, 'Published'), withdraw: false, limit: 0 };
        const { fingerprint } = await api.publish.plan(request);
        return (await api.publish.apply({ ...request, fingerprint })).undo;
      }
    }
  }

  const column = (sql: string) => core.database().prepare(sql).pluck().all().map(String);
  const summary = (text: string) => `${/name: (.*)/.exec(text)?.[1]}: ${bodyIn(text)}`;

  /** It throws on a dead link, and on a hidden folder that was left behind. */
  function entryIn(layer: string, name: string) {
    const folder = join(home, layer, name);
    if (fs.lstatSync(folder).isSymbolicLink())
      return `-> ${relative(home, fs.realpathSync(folder)).replace(sep, '/')}`;
    expect(fs.readdirSync(folder)).toEqual(['SKILL.md']);
    return summary(fs.readFileSync(join(folder, 'SKILL.md'), 'utf8'));
  }

  async function look(): Promise<ReturnType<typeof picture>> {
    await core.curation.caughtUp();
    const inDatabase = core
      .database()
      .prepare<[], { path: string; bytes: Buffer }>(
        "SELECT * FROM layer_files WHERE layer = 'Database'",
      )
      .all();
    return {
      copies: Object.fromEntries([
        ...folders.flatMap((layer) =>
          fs
            .readdirSync(join(home, layer))
            .map((name) => [`${layer}/${name}`, entryIn(layer, name)]),
        ),
        ...inDatabase.map(({ path, bytes }) => [
          `Database/${path.replace('/SKILL.md', '')}`,
          summary(String(bytes)),
        ]),
      ]),
      drafts: core.drafts
        .list()
        .flatMap((path) => core.drafts.of(path).map(({ text }) => `${spotOf(path)} ${text}`))
        .sort(),
      marks: [
        ...column("SELECT name || ' tag ' || tag FROM tags"),
        ...core.stacks.list().flatMap(({ id, block }) => block.map((name) => `${name} off ${id}`)),
        ...core.turns.scripts.variables
          .list()
          .map(({ skill, name }) => `${skill} variable ${name}`),
      ].sort(),
      published: Object.fromEntries(
        fs
          .readdirSync(join(home, 'Published'))
          .map((name) => [
            name,
            bodyIn(fs.readFileSync(join(home, 'Published', name, 'SKILL.md'), 'utf8')),
          ]),
      ),
    };
  }

  /** Opening a history brings it up to date, so this is for the end of a run. */
  async function expectNothingLost(model: Model) {
    const kept = wordsIn([
      ...[...folders, join('skillstack-data', 'trash')]
        .map((folder) => join(home, folder))
        .filter((folder) => fs.existsSync(folder))
        .flatMap((folder) => Object.values(folderState(folder))),
      ...column(
        'SELECT bytes FROM layer_files UNION ALL SELECT bytes FROM version_files JOIN content USING (hash)',
      ),
    ]);
    expect(kept).toEqual(expect.arrayContaining([...written]));

    for (const copy of model.copies.filter(({ target }) => !target)) {
      const versions = (await own.authoring.versions({ path: pathOf(copy) })).map(
        ({ id, label }) => ({
          label: JSON.stringify(label),
          words: wordsIn(
            core.curation.readVersion(id).map(({ bytes }) => Buffer.from(bytes).toString()),
          ),
        }),
      );
      const [words, expected] = [
        new Set(versions.flatMap((version) => version.words)),
        new Set(wordsIn([...copy.past, copy.body])),
      ];
      expect([...expected.difference(words)], `missing from the history of ${copy.id}`).toEqual([]);
      if (!copy.sharesHistory)
        expect([...words.difference(expected)], `foreign in the history of ${copy.id}`).toEqual([]);
      for (const [index, { label, words: now }] of versions.entries())
        if (label.includes('Changed outside'))
          expect(now.filter((word) => !versions[index + 1]?.words.includes(word)).join()).toMatch(
            /^(outside\d+,?)+$/,
          );
    }
  }

  /** Performs a command, checks what came of it, and gives the model as it is then. */
  async function step(api: Api, model: Model, command: Command) {
    const expected = after(model, command);
    const undo = await perform(api, model, command).catch((error: Error) => error);
    expect(undo instanceof Error, `refused: ${String(undo)}`).toBe(expected === null);
    expect(await look()).toEqual(picture(expected ?? model));
    return { model: expected ?? model, undo: undo instanceof Error ? undefined : undo };
  }

  return { start, perform, look, step, expectNothingLost };
}
