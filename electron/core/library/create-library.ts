import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { DESTINATIONS_SECTION, destinationsSchema } from '../../../shared/stack/destination.ts';
import { toSkillInfo } from '../../../shared/stack/precedence.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import type { Backend } from '../backends/index.ts';
import {
  createAllowLoader,
  createBlockLoader,
  createCompositeLoader,
  forwardingLoader,
  type SkillLoader,
} from '../loaders/index.ts';
import type { Jobs } from '../operations/index.ts';
import { realLocationOf } from '../skill-files/index.ts';
import {
  letOthersIn,
  realPathOf,
  type IndexDatabase,
  type Settings,
  type SettingsSection,
} from '../storage/index.ts';
import { createChannel, type Topics } from '../topics.ts';
import { deliveredCopies, withoutCopies } from './delivered-copies.ts';
import { keptAnswer } from './kept-answers.ts';
import { backendFor, type LayerPlaces } from './layer-backend.ts';
import { createLibrarySearch, type LibrarySearch } from './library-search.ts';
import { librarySettingsSchema, type LibrarySettings } from './library-settings.ts';
import type { LiveLayer } from './live-layer.ts';
import { createOpenLayers } from './open-layers.ts';
import { originMarks } from './origin-marks.ts';
import { createStackView, type LayerView, type StackView } from './stack-view.ts';
import type { Stacks } from './stacks.ts';
import { openSummaries } from './summary-store.ts';
import { countEntries, createTokenSum, type SumTokens } from './token-cost.ts';

export interface LocatedCopy {
  copy: SkillCopy;
  layer: Layer;
  backend: Backend;
}

export interface Library {
  /** Any stack, saved or not; by default the active one. The copies that it delivered are left out. */
  view(stack?: Stack): Promise<StackView>;
  /**
   * What `answer` makes of the stack's view as it is now. While nothing changes, a later run gets
   * the same bytes without building the view. `question` must differ whenever `answer` does.
   */
  keptAnswer(
    stack: Stack,
    question: string,
    answer: (view: StackView) => Iterable<Uint8Array>,
  ): Promise<Iterable<Uint8Array>>;
  /** The paths of the copies that `view` leaves out. */
  delivered(stack: Stack): Promise<Set<string>>;
  /** What a copy that is published in `folder` knows this layer by. */
  originMarks(layer: Layer, folder: string): string[];
  /** One layer, even if it is switched off or in no stack. */
  layerView(layer: Layer): Promise<LayerView>;
  /** Like `layerView` after a new scan, which is announced only if it finds a change. `locate` then finds its skills. */
  rescan(layer: Layer): Promise<LayerView>;
  /** A layer's bytes, without scanning it. */
  backend(layer: Layer): Backend;
  /** Asks for the stack on every call, so that a change counts at once. `top` goes above its layers. */
  loader(stack?: () => Stack, top?: readonly SkillLoader[]): SkillLoader;
  /** The copy whose SKILL.md is at `path`, in a saved stack or any other layer that was viewed. */
  locate(path: string): Promise<LocatedCopy>;
  /** Lets `locate` find the skills of a layer that is in no stack, for as long as this process runs. */
  introduce(layer: Layer): Promise<LayerView>;
  /** Looks again after a write: at a layer and any that share its folders or, by default, at all. */
  refresh(layer?: Layer): Promise<void>;
  /** Looks again at everything, for edits that another program has made. */
  reload(): Promise<void>;
  /** Copies seen for the first time in this run, or in which any file may have changed. Returns the function that stops it. */
  onCopiesTouched(listener: (touched: LocatedCopy[]) => void): () => void;
  /** The same for a whole layer, also when it has only lost a copy. Returns the function that stops it. */
  onLayerTouched(listener: (touched: Omit<LocatedCopy, 'copy'>) => void): () => void;
  search: LibrarySearch;
  /** For what a feature can work out again from the skills. */
  index: IndexDatabase;
  sumTokens: SumTokens;
  countEntries: typeof countEntries;
  settings: SettingsSection<LibrarySettings>;

  /** From now on, follows the disk and the settings file. For a process that stays open. */
  follow(): Promise<void>;
  close(): Promise<void>;
}

interface KnownView {
  view: StackView;
  scanned: LayerView[];
  delivered: Set<SkillCopy>;
  /** How many changes had been announced. */
  at: number;
}

const enabledLayers = (stack: Stack): Layer[] => stack.layers.filter(({ enabled }) => enabled);

export function createLibrary(
  options: LayerPlaces & { settings: Settings; stacks: Stacks; topics: Topics; jobs: Jobs },
): Library {
  const { stacks, topics } = options;
  const settings = options.settings.section('library', librarySettingsSchema);
  const index = openSummaries(join(options.dataFolder, 'index.db'));

  const search = createLibrarySearch(join(options.dataFolder, 'search.db'), options.jobs, () =>
    topics.announce('search'),
  );
  const layerTouched = createChannel<Omit<LocatedCopy, 'copy'>>();
  const copiesTouched = createChannel<LocatedCopy[]>();
  const introduced = new Map<string, Layer>();
  const rescanned = new Map<string, Layer>();
  const views = new WeakMap<Stack, KnownView>();
  const destinations = options.settings.section(DESTINATIONS_SECTION, destinationsSchema);
  const sumTokens = createTokenSum();
  let announcements = 0;
  let following = false;

  const layers = createOpenLayers({
    ...options,
    index,
    settings: () => settings.get(),
    onChange: () => topics.announce('library'),
    onTouched({ layer, backend }, copies) {
      layerTouched.send({ layer, backend });
      copiesTouched.send(copies.map((copy) => ({ copy, layer, backend })));
    },
  });
  const rootOf = (layer: Layer): string => backendFor(layer.source, options).locate('');
  /** The real folders that a stack is delivered to. For a saved stack, also those that another has as both layer and destination. */
  function destinationsOf({ id }: Stack): string[] {
    // The stacks are listed only when needed, as the first listing copies the examples.
    const saved = (wanted: string): Stack | undefined =>
      stacks.list().find((stack) => stack.id === wanted);
    const isLayerOf = (stack: string, real: string): boolean =>
      saved(stack)?.layers.some((layer) => realPathOf(rootOf(layer)) === real) ?? false;
    return destinations.get().saved.flatMap(({ stack, folder }) => {
      const real = realPathOf(folder);
      return stack === id || (saved(id) && isLayerOf(stack, real)) ? real : [];
    });
  }
  const savedLayers = (): Layer[] =>
    [stacks.active(), ...stacks.list()].flatMap((stack) => stack.layers.toReversed());

  async function layerView(layer: Layer): Promise<LayerView> {
    const live = layers.get(layer);
    const { copies, problems } = await live.scan();
    return { layer, backend: live.backend, copies, problems };
  }

  async function view(stack = stacks.active()): Promise<StackView> {
    const current = await Promise.all(enabledLayers(stack).map(layerView));
    const kept = (): KnownView | undefined => {
      const known = views.get(stack);
      return known?.scanned.length === current.length &&
        known.scanned.every(({ copies }, at) => copies === current[at]?.copies)
        ? known
        : undefined;
    };
    const known = kept();
    if (known?.at === announcements) return known.view;

    // A published copy's note comes and goes without changing a scan.
    const at = announcements;
    const delivered = await deliveredCopies(current, destinationsOf(stack), options.homeFolder);
    const latest = kept();
    const fresh =
      latest?.delivered.symmetricDifference(delivered).size === 0
        ? latest.view
        : createStackView(
            stack,
            current.map((layer) => withoutCopies(layer, delivered)),
          );
    views.set(stack, { view: fresh, scanned: current, delivered, at });
    // Every request that waited for a scan wakes at once, and each then goes through all skills.
    await letOthersIn();
    return fresh;
  }

  /** Its winners are those of `view`, so the model gets what the screen shows. */
  function winnersOf(stack: Stack): SkillLoader {
    async function holdersOf(name: string): Promise<[SkillLoader, string]> {
      const current = await view(stack);
      const { name: listed = name, copies = [] } = current.find(name) ?? {};
      // If the winner has broken or gone since the scan, the copy below takes over at once.
      const holding = current.layers.filter(({ layer }) =>
        copies.some((copy) => copy.layer === layer.name),
      );
      return [createCompositeLoader(holding.map(({ layer }) => layers.get(layer).loader)), listed];
    }
    return forwardingLoader(
      async () =>
        (await view(stack)).resolutions
          .map(({ winner }) => winner)
          .filter((winner) => winner !== null)
          .map(toSkillInfo),
      holdersOf,
    );
  }

  function loader(
    currentStack = () => stacks.active(),
    top: readonly SkillLoader[] = [],
  ): SkillLoader {
    function now(): SkillLoader {
      const stack = currentStack();
      const merged = createCompositeLoader([winnersOf(stack), ...top]);
      return createBlockLoader(createAllowLoader(merged, stack.allow), stack.block);
    }
    return forwardingLoader(
      () => now().list(),
      async (name) => [now(), name],
    );
  }

  async function locate(path: string): Promise<LocatedCopy> {
    // Saved layers come first, as they have the current read-only setting.
    const holders = [
      ...savedLayers(),
      ...introduced.values(),
      ...rescanned.values(),
      ...layers.all().map((live) => live.layer),
    ].filter((layer) => path.startsWith(rootOf(layer)));
    // The second look is for a skill that another process has only just made.
    for (const isSecondLook of [false, true]) {
      for (const layer of holders) {
        if (isSecondLook) await layers.get(layer).refresh();
        const { copies, backend } = await layerView(layer);
        const copy = copies.find((candidate) => candidate.path === path);
        if (copy) return { copy, layer, backend };
      }
    }
    throw userError('skill-not-found.at-path', { path });
  }

  /** Whether a change in one layer can show in the other, by their folders or through a link. */
  async function sharesFiles(one: LiveLayer, other: LiveLayer): Promise<boolean> {
    const reaches = async (from: LiveLayer, to: LiveLayer): Promise<boolean> => {
      const { linked } = await from.scan();
      const [own, target = ''] = [from, to].map(({ backend }) =>
        realLocationOf({ backend, path: '' }),
      );
      return [own, ...linked.folders, ...linked.files.map(realPathOf)].some((path) =>
        path?.startsWith(target),
      );
    };
    return (await reaches(one, other)) || reaches(other, one);
  }

  async function refresh(layer?: Layer): Promise<void> {
    const open = layers.all();
    const written = layer && layers.get(layer);
    await Promise.all(
      open.map(async (live) => (!written || (await sharesFiles(written, live))) && live.refresh()),
    );
    // A write to a file other than SKILL.md changes no scan.
    topics.announce('library');
  }

  const onSettingsFile = (): void => topics.announce('stacks');
  topics.subscribe((topic) => {
    if (topic === 'library') announcements++;
    if (topic === `settings.${DESTINATIONS_SECTION}`) topics.announce('library');
    if (topic !== 'stacks' && topic !== 'settings.library') return;
    topics.announce('library');
    if (following) void Promise.all([layers.keepOnly(savedLayers()), layers.follow()]);
  });

  return {
    view,
    keptAnswer(stack, question, answer) {
      const enabled = enabledLayers(stack);
      // A published copy knows its origin by where these really are, even while one is missing.
      const realRoots = enabled.map((layer) =>
        realLocationOf({ backend: layers.get(layer).backend, path: '' }),
      );
      const home = [options.homeFolder, realPathOf(options.homeFolder)];
      const places = [home, enabled.map(rootOf), realRoots, destinationsOf(stack)];
      return keptAnswer(index, {
        key: JSON.stringify([question, stack, settings.get(), places]),
        layers: enabled.map((layer) => layers.get(layer)),
        // A copy of the stack has no view yet, so all that its view rests on is looked at.
        answer: async () => answer(await view({ ...stack })),
      });
    },
    async delivered(stack) {
      await view(stack);
      return new Set([...(views.get(stack)?.delivered ?? [])].map(({ path }) => path));
    },
    layerView,
    loader,
    locate,
    refresh,
    search,
    index,
    sumTokens,
    countEntries,
    settings,
    originMarks: (layer, folder) => originMarks(layer, folder, options.homeFolder),
    backend: (layer) => backendFor(layer.source, options),
    onCopiesTouched: copiesTouched.subscribe,
    onLayerTouched: layerTouched.subscribe,
    async rescan(layer) {
      rescanned.set(rootOf(layer), layer);
      await layers.get(layer).refresh();
      return layerView(layer);
    },
    async introduce(layer) {
      introduced.set(rootOf(layer), layer);
      await refresh(layer);
      return layerView(layer);
    },
    async reload() {
      await Promise.all(layers.all().map((live) => live.lookAgain()));
      topics.announce('library');
    },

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
