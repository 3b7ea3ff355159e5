import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { SkillstackError } from '../../../shared/errors.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import type { Backend } from '../backends/index.ts';
import {
  createAllowLoader,
  createBlockLoader,
  createCompositeLoader,
  type SkillLoader,
} from '../loaders/index.ts';
import { createIndexDatabase, type Settings, type SettingsSection } from '../storage/index.ts';
import { createChannel, type Topics } from '../topics.ts';
import { backendFor, type LayerPlaces } from './layer-backend.ts';
import { createLibrarySearch, type LibrarySearch } from './library-search.ts';
import { librarySettingsSchema, type LibrarySettings } from './library-settings.ts';
import { createOpenLayers } from './open-layers.ts';
import { createProgress, type JobProgress } from './progress.ts';
import { createStackView, type LayerView, type StackView } from './stack-view.ts';
import type { Stacks } from './stacks.ts';

export interface LocatedCopy {
  copy: SkillCopy;
  layer: Layer;
  backend: Backend;
}

export interface Library {
  /** Any stack, saved or not; by default the active one. */
  view(stack?: Stack): Promise<StackView>;
  /** One layer, even if it is switched off or in no stack. */
  layerView(layer: Layer): Promise<LayerView>;
  /** A layer's bytes, without scanning it. */
  backend(layer: Layer): Backend;
  /** Asks for the stack on every call, so that a change counts at once. `top` goes above its layers. */
  loader(stack?: () => Stack, top?: readonly SkillLoader[]): SkillLoader;
  /** The copy whose SKILL.md is at `path`, in a saved stack or any other layer that was viewed. */
  locate(path: string): Promise<LocatedCopy>;
  /** Looks again after a write: at a layer and any that share its folders or, by default, at all. */
  refresh(layer?: Layer): Promise<void>;
  /** Copies seen for the first time in this run, or edited. Returns the function that stops it. */
  onCopiesChanged(listener: (changed: LocatedCopy[]) => void): () => void;
  search: LibrarySearch;
  settings: SettingsSection<LibrarySettings>;
  jobs(): JobProgress[];
  /** From now on, follows the disk and the settings file. For a process that stays open. */
  follow(): Promise<void>;
  close(): Promise<void>;
}

const enabledLayers = (stack: Stack): Layer[] => stack.layers.filter(({ enabled }) => enabled);

export function createLibrary(
  options: LayerPlaces & { settings: Settings; stacks: Stacks; topics: Topics },
): Library {
  const { stacks, topics } = options;
  const settings = options.settings.section('library', librarySettingsSchema);
  const index = createIndexDatabase(join(options.dataFolder, 'index.db'));
  const progress = createProgress(() => topics.announce('progress'));
  const search = createLibrarySearch(index, progress, () => topics.announce('search'));
  const copiesChanged = createChannel<LocatedCopy[]>();
  const views = new WeakMap<Stack, StackView>();
  let following = false;

  const layers = createOpenLayers({
    ...options,
    index,
    progress,
    settings: () => settings.get(),
    onChange({ layer, backend }, copies) {
      topics.announce('library');
      if (copies.length > 0) copiesChanged.send(copies.map((copy) => ({ copy, layer, backend })));
    },
  });
  const rootOf = (layer: Layer): string => backendFor(layer.source, options).locate('');
  const savedLayers = (): Layer[] =>
    [stacks.active(), ...stacks.list()].flatMap((stack) => stack.layers.toReversed());

  async function layerView(layer: Layer): Promise<LayerView> {
    const live = layers.get(layer);
    const { copies, problems } = await live.scan();
    return { layer, backend: live.backend, copies, problems };
  }

  async function view(stack = stacks.active()): Promise<StackView> {
    const current = await Promise.all(enabledLayers(stack).map(layerView));
    const known = views.get(stack);
    if (
      known?.layers.length === current.length &&
      known.layers.every(({ copies }, at) => copies === current[at]?.copies)
    )
      return known;
    const fresh = createStackView(stack, current);
    views.set(stack, fresh);
    return fresh;
  }

  function loader(
    currentStack = () => stacks.active(),
    top: readonly SkillLoader[] = [],
  ): SkillLoader {
    function now(): SkillLoader {
      const stack = currentStack();
      const merged = createCompositeLoader([
        ...enabledLayers(stack).map((layer) => layers.get(layer).loader),
        ...top,
      ]);
      return createBlockLoader(createAllowLoader(merged, stack.allow), stack.block);
    }
    return {
      list: () => now().list(),
      load: (name) => now().load(name),
      read: (name, file) => now().read(name, file),
      resolveRoot: (name) => now().resolveRoot(name),
    };
  }

  async function locate(path: string): Promise<LocatedCopy> {
    // Saved layers come first, as they have the current read-only setting.
    for (const layer of [...savedLayers(), ...layers.all().map((live) => live.layer)]) {
      if (!path.startsWith(rootOf(layer))) continue;
      const { copies, backend } = await layerView(layer);
      const copy = copies.find((candidate) => candidate.path === path);
      if (copy) return { copy, layer, backend };
    }
    throw new SkillstackError('skill-not-found', `There is no skill at ${path}.`, {
      nextStep: 'It may have been moved or deleted, or its layer removed.',
    });
  }

  async function refresh(layer?: Layer): Promise<void> {
    const root = layer ? rootOf(layer) : '';
    const overlaps = (other: string): boolean => other.startsWith(root) || root.startsWith(other);
    await Promise.all(
      layers
        .all()
        .filter(({ backend }) => overlaps(backend.locate('')))
        .map((live) => live.refresh()),
    );
    // A write to a file other than SKILL.md changes no scan.
    topics.announce('library');
  }

  const onSettingsFile = (): void => topics.announce('stacks');
  topics.subscribe((topic) => {
    if (topic !== 'stacks' && topic !== 'settings.library') return;
    topics.announce('library');
    if (following) void Promise.all([layers.keepOnly(savedLayers()), layers.follow()]);
  });

  return {
    view,
    layerView,
    loader,
    locate,
    refresh,
    search,
    settings,
    backend: (layer) => backendFor(layer.source, options),
    onCopiesChanged: copiesChanged.subscribe,
    jobs: () => progress.running(),
    follow() {
      if (!following) watchFile(options.settings.path, { interval: 1000 }, onSettingsFile);
      following = true;
      return layers.follow();
    },
    async close() {
      following = false;
      unwatchFile(options.settings.path, onSettingsFile);
      await Promise.all([layers.close(), search.stop()]);
      index.close();
    },
  };
}
