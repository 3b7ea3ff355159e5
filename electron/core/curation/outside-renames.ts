import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../../../shared/errors.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { decodeText } from '../../../shared/skill/text-file.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { attempt, type Backend } from '../backends/index.ts';
import type { Foundation } from '../foundation.ts';
import type { LayerView } from '../library/index.ts';
import type { Belonging } from '../operations/index.ts';
import { isSkillFileName, readWhole } from '../skill-files/index.ts';
import { createPacer, realPathOf } from '../storage/index.ts';

/** The coarsest clock that a disk keeps. */
const DISK_TICK_MS = 2000;

type CopyOnDisk = SkillCopy & { realFolder: string };

interface Rename {
  /** The real folder that is gone. */
  from: string;
  /** The path that its SKILL.md had in the library. */
  oldPath: string;
  to: CopyOnDisk;
}

export interface RenameFollower {
  /** In one layer, or else in those that have changed. It may take the write lock. */
  follow(layer?: Layer): Promise<void>;
  /** The same, for a caller that holds the write lock and has no change half made. */
  settle(): Promise<void>;
}

const isOnDisk = (copy: SkillCopy): copy is CopyOnDisk => copy.realFolder !== undefined;

const linesOf = (bytes: Uint8Array): Set<string> =>
  new Set(decodeText(bytes).text.match(/[\p{L}\p{N}].*/gu));

async function hasMostOf(bytes: Uint8Array, backend: Backend, copy: SkillCopy): Promise<boolean> {
  const now = await readWhole({ backend, path: copy.file }).catch(() => new Uint8Array());
  const before = linesOf(bytes);
  return linesOf(now).intersection(before).size > before.size / 2;
}

/** Git leaves a folder behind if it holds an ignored file. */
function hasNoSkill(folder: string): boolean {
  const names = attempt(() => readdirSync(folder));
  return names instanceof Error ? errorCode(names) === 'ENOENT' : !names.some(isSkillFileName);
}

/** A rename sets a folder's change time, so one with an older time was there all along. */
function isNewSince(folder: string, at = 0): boolean {
  const stats = attempt(() => statSync(folder));
  return !(stats instanceof Error) && stats.ctimeMs > at - DISK_TICK_MS;
}

const looksTheSame = (copy: SkillCopy, other: SkillCopy | undefined): boolean =>
  copy.realFolder === other?.realFolder &&
  copy.name === other?.name &&
  copy.fields?.description === other.fields?.description;

/**
 * Gives what is kept under a folder or a path back to each skill whose folder another program has
 * renamed. That is the only skill beside the missing folder that has no such records, has its name
 * or description, and still has more than half of its lines. In a layer that was given
 * another folder, it is the skill at the same place.
 */
export function createRenameFollower(foundation: Foundation): RenameFollower {
  const { content, operations, database, hasDatabase, library, topics } = foundation;
  const noticed = new Map<Backend, Layer>();
  /** By a layer's folder: those that it had before, the latest first. One may have been a slip. */
  const formerRoots = new Map<string, string[]>();
  /** The layers that were given another folder and have shown no skill there yet, by that folder. */
  const arriving = new Map<string, Layer>();
  /** Each layer's copies when it last had no rename to follow. */
  const settled = new WeakMap<Backend, readonly SkillCopy[]>();
  /** Pairs of folders that were seen side by side under two names, so that neither is the other. */
  const distinct = new Set<string>();

  const kindsBy = (key: Belonging['keyedBy']): Belonging[] =>
    operations.belongings().filter(({ keyedBy }) => keyedBy === key);
  const recordedFolders = (): Set<string> =>
    new Set(kindsBy('realFolder').flatMap(({ traces }) => [...(traces?.folders() ?? [])]));
  const isUnknown = (folder: string): boolean =>
    kindsBy('realFolder').every((kind) => kind.get(folder).size === 0);

  function lastSeenIn(folder: string): { bytes: Uint8Array; at: number | undefined } | undefined {
    const [seen] = kindsBy('realFolder').flatMap(({ traces }) => traces?.lastSeen(folder) ?? []);
    const bytes = seen && content.get(seen.hash);
    return bytes ? { bytes, at: seen.at } : undefined;
  }

  async function successorsOf(
    folder: string,
    backend: Backend,
    alike: ReadonlyMap<string, readonly CopyOnDisk[]>,
  ): Promise<CopyOnDisk[]> {
    const { bytes, at } = lastSeenIn(folder) ?? {};
    if (!bytes) return [];
    const { name, fields } = parseSkillFile(bytes, { folderName: basename(folder) });
    const candidates = [basename(folder), name, fields?.description].flatMap(
      (text) => alike.get(`${dirname(folder)}\0${text}`) ?? [],
    );
    const found = new Map<string, CopyOnDisk>();
    for (const copy of new Set(candidates)) {
      if (!isNewSince(copy.realFolder, at) || !isUnknown(copy.realFolder)) continue;
      if (await hasMostOf(bytes, backend, copy)) found.set(copy.realFolder, copy);
      // Two are already too many.
      if (found.size > 1) break;
    }
    return [...found.values()];
  }

  async function renamesIn({ copies, backend }: LayerView): Promise<Rename[]> {
    const recorded = recordedFolders();
    if (recorded.size === 0) return [];
    const onDisk = copies.filter(isOnDisk);
    const unknown = onDisk.filter(({ realFolder }) => !recorded.has(realFolder));
    const parents = new Set(unknown.map(({ realFolder }) => dirname(realFolder)));
    const missing = [
      ...recorded.difference(new Set(onDisk.map(({ realFolder }) => realFolder))),
    ].filter((folder) => parents.has(dirname(folder)) && hasNoSkill(folder));
    if (missing.length === 0) return [];

    const pace = createPacer();
    const alike = new Map<string, CopyOnDisk[]>();
    for (const copy of unknown) {
      const { realFolder, name, fields } = copy;
      for (const text of fields ? [name, fields.description] : [name]) {
        const key = `${dirname(realFolder)}\0${text}`;
        if (!alike.has(key)) alike.set(key, []);
        alike.get(key)?.push(copy);
      }
      await pace();
    }
    const renames: Rename[] = [];
    for (const from of missing) {
      const [to, another] = await successorsOf(from, backend, alike);
      if (to && !another)
        renames.push({
          from,
          to,
          oldPath: join(to.path, '../..', basename(from), basename(to.path)),
        });
      await pace();
    }
    // A skill that could be either of two missing ones might get the wrong history and source.
    return [...Map.groupBy(renames, ({ to }) => to.realFolder).values()].flatMap((rivals) =>
      rivals.length === 1 ? rivals : [],
    );
  }

  /** A skill may be away only for a while, as on another branch, and its look-alike must not take over. */
  function withoutNeighbours(renames: Rename[], before: readonly SkillCopy[] = []): Rename[] {
    if (renames.length === 0) return renames;
    const names = new Map(before.map(({ realFolder, name }) => [realFolder, name]));
    return renames.filter(({ from, to: { realFolder } }) => {
      const pair = `${from}\0${realFolder}`;
      if (names.has(from) && names.has(realFolder) && names.get(from) !== names.get(realFolder))
        distinct.add(pair);
      return !distinct.has(pair);
    });
  }

  /** For a layer that was pointed to where its whole folder has gone. */
  async function movesFrom(root: string, { copies, backend }: LayerView): Promise<Rename[]> {
    const recorded = recordedFolders();
    if (recorded.size === 0) return [];
    const pace = createPacer();
    const renames: Rename[] = [];
    for (const to of copies.filter(isOnDisk)) {
      const from = realPathOf(join(root, to.folder));
      const seen = recorded.has(from) && hasNoSkill(from) && lastSeenIn(from);
      if (seen && (await hasMostOf(seen.bytes, backend, to)))
        renames.push({ from, to, oldPath: join(root, to.file) });
      await pace();
    }
    return renames;
  }

  function handOver(keyedBy: Belonging['keyedBy'], from: string, to: string): void {
    // All are read first, as one kind may answer from the records of another.
    const moving = kindsBy(keyedBy)
      .map((kind) => ({ kind, items: kind.get(from) }))
      .filter(({ kind, items }) => items.size > 0 && kind.get(to).size === 0);
    for (const { kind, items } of moving)
      kind.set(
        new Map([
          [from, new Map()],
          [to, items],
        ]),
      );
  }

  function move({ from, oldPath, to: { path, realFolder } }: Rename): void {
    // A change may have moved or recorded either one since they were found.
    if (!hasNoSkill(from) || hasNoSkill(realFolder) || !isUnknown(realFolder)) return;
    database().transaction(() => {
      handOver('realFolder', from, realFolder);
      if (!existsSync(oldPath)) handOver('path', oldPath, path);
    })();
    topics.announce('authoring');
  }

  async function moveAll(renames: readonly Rename[]): Promise<void> {
    const pace = createPacer();
    for (const rename of renames) {
      move(rename);
      await pace();
    }
  }

  async function lookAt(
    wanted: Layer | undefined,
    withLock: (work: () => Promise<void>) => Promise<void>,
  ): Promise<void> {
    if (!hasDatabase()) return noticed.clear();
    for (const [root, layer] of arriving) {
      const view = await library.layerView(layer);
      if (view.copies.length === 0) continue;
      for (const former of formerRoots.get(root) ?? []) {
        const renames = await movesFrom(former, view);
        if (renames.length > 0) await withLock(() => moveAll(renames));
      }
      arriving.delete(root);
    }
    for (const [key, layer] of wanted ? [[undefined, wanted] as const] : [...noticed]) {
      const view = await library.layerView(layer);
      const { backend, copies } = view;
      const before = settled.get(backend);
      const isSettled =
        before === copies ||
        (before?.length === copies.length &&
          copies.every((copy, index) => looksTheSame(copy, before[index])));
      const renames = isSettled ? [] : withoutNeighbours(await renamesIn(view), before);
      if (renames.length > 0) await withLock(() => moveAll(renames));
      settled.set(backend, copies);
      // The layer may have changed again meanwhile.
      if (key && (await library.layerView(layer)).copies === copies) noticed.delete(key);
    }
  }

  library.onLayerTouched(({ backend, layer }) => noticed.set(backend, layer));
  foundation.stackChanges.onLayerExchanged(({ from, to }) => {
    if (from.source.kind !== 'folder') return;
    const [left, root] = [library.backend(from).locate(''), library.backend(to).locate('')];
    const earlier = (formerRoots.get(left) ?? []).filter((former) => former !== root);
    formerRoots.set(root, [left, ...earlier]);
    arriving.delete(left);
    arriving.set(root, to);
  });

  return {
    follow: (layer) => lookAt(layer, (work) => operations.exclusively(work)),
    settle: () => lookAt(undefined, (work) => work()),
  };
}
