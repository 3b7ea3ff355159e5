import { Select } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { newLayer, type Layer, type Stack } from '../../shared/stack/stack.ts';
import { LayerDot } from '../ui/layer-badge.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';
import { t } from '../ui/words.ts';
import { useLayerChoice, type LayerChoice } from './layer-choice.tsx';
import { addOwnLayer, useIsExample, useOwnLayer } from './own-layer.ts';

export interface HomeChoice extends LayerChoice {
  /** A layer that is only offered so far. `stack` and `writable` have it on top. */
  planned: Layer | undefined;
  /** Makes the chosen layer, if it is the planned one. Call it before writing there. */
  prepare: () => Promise<void>;
}

/**
 * Where a skill that is new to the library goes. By default that is a layer of the user's own, `prefer`
 * or else the highest, and a new one if there is none: their work does not belong among the examples.
 */
export function useHomeChoice(prefer?: string): HomeChoice {
  const { stack, writable } = useLayerChoice();
  const [chosen, choose] = useState<string | null>(null);
  const own = useOwnLayer(stack);
  const isExample = useIsExample();

  const theirs = writable.filter(
    ({ source }) => source.kind !== 'folder' || !isExample?.(source.path),
  );
  const usual = theirs.find(({ name }) => name === prefer) ?? theirs[0];
  const planned =
    own && !usual ? newLayer(own.name, { kind: 'folder', path: own.path }) : undefined;
  const offered = planned ? [planned, ...writable] : writable;
  const layer = isExample && (offered.find(({ name }) => name === chosen) ?? usual ?? planned);
  const withPlanned: Stack | undefined =
    stack && planned ? { ...stack, layers: [...stack.layers, planned] } : stack;

  async function prepare(): Promise<void> {
    if (stack && own && planned && layer === planned) await addOwnLayer(stack, own);
  }
  return { stack: withPlanned, writable: offered, layer, choose, planned, prepare };
}

export function HomeSelect({
  label,
  choice: { writable, layer, choose, planned },
}: {
  label: string;
  choice: HomeChoice;
}): ReactElement {
  const shorten = useShortPaths();
  return (
    <Select
      label={label}
      description={
        layer === planned &&
        layer?.source.kind === 'folder' &&
        t('curation.own-layer-folder', { folder: shorten(layer.source.path) })
      }
      inputWrapperOrder={['label', 'input', 'description']}
      data={writable.map(({ name }) => ({
        value: name,
        label: name === planned?.name ? t('curation.new-layer', { name }) : name,
      }))}
      value={layer?.name ?? null}
      onChange={choose}
      allowDeselect={false}
      leftSection={layer && <LayerDot layer={layer.name} />}
    />
  );
}
