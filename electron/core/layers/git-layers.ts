import type { WinnerChange } from '../../../shared/compare/winner-changes.ts';
import { userError } from '../../../shared/errors.ts';
import { verbatim } from '../../../shared/messages/message.ts';
import type { GitSource, Layer, Stack } from '../../../shared/stack/stack.ts';
import {
  changeList,
  contentChanges,
  type ChangeList,
  type ReadFingerprints,
} from '../compare/index.ts';
import type { Foundation } from '../foundation.ts';
import {
  ensureCheckout,
  parseGitAddress,
  pinLatest,
  pruneCheckouts,
  repositoryName,
  withoutLogin,
  type GitOptions,
} from '../git/index.ts';
import type { StackView } from '../library/index.ts';
import { createProvenance, listOverrides } from '../overrides/index.ts';
import { resolveUserPath } from '../storage/index.ts';
import { reviewUpdate, type LayerReview } from './review-update.ts';

interface TypedAddress {
  url: string;
  ref: string;
  subfolder: string;
}

interface AffectedOverride {
  name: string;
  layer: string;
  /** Without a base it would differ all the same, but could not be merged. */
  effect: 'out-of-date' | 'no-base' | 'identical' | 'removed-below' | 'broken-below';
}

interface GitUpdate extends ChangeList, LayerReview {
  /** The layer's source with the pin moved. Saving a stack with it is what applies the update. */
  source: GitSource;
  overrides: AffectedOverride[];
}

export interface GitLayers {
  /** Fetches a repository, and gives the source for a layer pinned to it. */
  pin(address: TypedAddress, signal?: AbortSignal): Promise<{ source: GitSource; name: string }>;
  /** Fetches the pinned commit of a layer that came from a stack file. */
  fetch(layer: Layer, signal?: AbortSignal): Promise<void>;
  /** What moving the pin to the newest commit of `ref` would do. It changes no stack. */
  checkForUpdates(
    stack: Stack,
    layer: string,
    ref: string,
    signal?: AbortSignal,
  ): Promise<GitUpdate>;
}

function gitSourceOf(layer: Layer | undefined): { layer: Layer; source: GitSource } {
  if (layer?.source.kind === 'git') return { layer, source: layer.source };
  throw userError('not-a-git-layer');
}

export function createGitLayers(
  { dataFolder, homeFolder, env, fetch, library, stacks, settings, operations }: Foundation,
  readFingerprints: ReadFingerprints,
): GitLayers {
  const readers = { readFingerprints, provenanceOf: createProvenance(dataFolder) };
  const reporting = <Result>(
    given: AbortSignal | undefined,
    work: (options: GitOptions) => Promise<Result>,
  ): Promise<Result> =>
    operations.run({ kind: 'git', signal: given }, ({ signal, report }) =>
      work({ env, fetch, signal, onProgress: (text) => report(verbatim(text)) }),
    );

  async function tidyUp(offered: GitSource): Promise<void> {
    const sources = [
      offered,
      ...stacks.list().flatMap(({ layers }) => layers.map(({ source }) => source)),
    ];
    // With unreadable settings, it is not known what is pinned.
    if (settings.problem()) return;
    const pinned = new Set(
      sources.flatMap((source) => (source.kind === 'git' ? source.commit : [])),
    );
    // Nobody asked for this, so what fails is left for next time.
    await Promise.allSettled([pruneCheckouts(dataFolder, pinned)]);
  }

  async function affectedOverrides(
    before: StackView,
    after: StackView,
    layer: string,
    changed: readonly WinnerChange[],
  ): Promise<AffectedOverride[]> {
    const names = changed.map(({ name }) => name);
    const broken = new Set(changed.flatMap(({ name, fault }) => (fault ? name : [])));
    const following = async (view: StackView): ReturnType<typeof listOverrides> =>
      (await listOverrides(view, readers, { names })).filter(({ below }) => below.layer === layer);
    const later = new Map((await following(after)).map((override) => [override.path, override]));
    const gone = (await following(before)).filter(({ path }) => !later.has(path));
    return [
      ...[...later.values()].flatMap(({ name, layer: upper, state }) =>
        state === 'up-to-date' || state === 'unavailable'
          ? []
          : [{ name, layer: upper, effect: state }],
      ),
      ...gone.map(({ name, layer: upper }) => ({
        name,
        layer: upper,
        effect: broken.has(name) ? ('broken-below' as const) : ('removed-below' as const),
      })),
    ];
  }

  return {
    async pin({ url, ...given }, signal) {
      const address = parseGitAddress(
        url.trim().startsWith('~') ? resolveUserPath(url.trim(), homeFolder) : url,
        given,
      );
      if (/^https?:\/\/[^/]*:[^/]*@/i.test(address.url)) {
        throw userError('git-bad-url.password', { url: withoutLogin(address.url) });
      }
      const source = await reporting(signal, (options) => pinLatest(dataFolder, address, options));
      return { source, name: repositoryName(source.url) };
    },

    async fetch(layer, signal) {
      await reporting(signal, (options) =>
        ensureCheckout(dataFolder, gitSourceOf(layer).source, options),
      );
      await library.refresh(layer);
    },

    async checkForUpdates(stack, layerName, ref, signal) {
      const { layer, source: pinned } = gitSourceOf(
        stack.layers.find(({ name }) => name === layerName),
      );
      const source = await reporting(signal, (options) =>
        pinLatest(dataFolder, { ...pinned, ref: ref.trim() }, options),
      );
      const [old, moved] = [
        { ...layer, enabled: true },
        { ...layer, enabled: true, source },
      ];
      await tidyUp(source);
      await library.refresh(moved);
      // The layer alone, since a change that an override hides matters most of all.
      const alone = (only: Layer): Promise<StackView> =>
        library.view({ ...stack, layers: [only], allow: null, block: [] });
      const inStack = (mine: Layer): Promise<StackView> =>
        library.view({
          ...stack,
          layers: stack.layers.map((other) => (other === layer ? mine : other)),
        });
      const [before, after] = [await alone(old), await alone(moved)];
      const changed = await contentChanges(
        before,
        after,
        { readFingerprints, signal },
        'withModes',
      );
      return {
        source,
        ...changeList(changed),
        ...(await reviewUpdate(before, after, changed, signal)),
        overrides: await affectedOverrides(
          await inStack(old),
          await inStack(moved),
          layerName,
          changed,
        ),
      };
    },
  };
}
