import { Button, Group, Select, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Layer, Stack } from '../../shared/stack/stack.ts';
import { useStacks } from '../client/use-stacks.ts';
import { LayerDot } from '../ui/layer-badge.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';
import { t } from '../ui/words.ts';
import { addOwnLayer, useOwnLayer, type OwnLayer } from './own-layer.ts';

export interface LayerChoice {
  stack: Stack | undefined;
  /** Highest first. */
  writable: Layer[];
  layer: Layer | undefined;
  choose: (name: string | null) => void;
}

/** A layer of the active stack that can be written to: by default the highest, where a skill wins. */
export function useLayerChoice({
  except,
  isAllowed = () => true,
}: {
  except?: string | undefined;
  isAllowed?: ((layer: Layer) => boolean) | undefined;
} = {}): LayerChoice {
  const stack = useStacks()?.active;
  const [chosen, choose] = useState<string | null>(null);
  const writable = (stack?.layers ?? [])
    .filter(({ name, enabled, readOnly }) => enabled && !readOnly && name !== except)
    .filter(isAllowed)
    .reverse();
  return {
    stack,
    writable,
    choose,
    layer: writable.find(({ name }) => name === chosen) ?? writable[0],
  };
}

function NoWritableLayer({ stack }: { stack: Stack }): ReactElement | null {
  const own = useOwnLayer(stack);
  const shorten = useShortPaths();
  const add = useMutation({ mutationFn: (layer: OwnLayer) => addOwnLayer(stack, layer) });
  if (!own) return null;
  return (
    <Group justify="space-between" wrap="nowrap">
      <Text style={{ overflowWrap: 'anywhere' }}>
        {t('curation.no-layer', { folder: shorten(own.path) })}
      </Text>
      <Button
        variant="default"
        style={{ flexShrink: 0 }}
        loading={add.isPending}
        onClick={() => add.mutate(own)}
      >
        {t('curation.add-layer', { name: own.name })}
      </Button>
    </Group>
  );
}

export function LayerSelect({
  label,
  choice: { stack, writable, layer, choose },
}: {
  label: string;
  choice: LayerChoice;
}): ReactElement | null {
  if (!stack) return null;
  if (!layer) return <NoWritableLayer stack={stack} />;
  return (
    <Select
      label={label}
      data={writable.map(({ name }) => name)}
      value={layer.name}
      onChange={choose}
      allowDeselect={false}
      leftSection={<LayerDot layer={layer.name} />}
    />
  );
}
