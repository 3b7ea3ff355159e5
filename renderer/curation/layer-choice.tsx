import { Button, Group, Select, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { freeName, newLayer, type Layer, type Stack } from '../../shared/stack/stack.ts';
import { orpc } from '../client/api.ts';
import { useStacks } from '../client/use-stacks.ts';
import { LayerDot } from '../ui/layer-badge.tsx';
import { newDatabaseSource } from '../ui/layer-source.ts';

export interface LayerChoice {
  stack: Stack | undefined;
  /** Highest first. */
  writable: Layer[];
  layer: Layer | undefined;
  choose: (name: string | null) => void;
}

/** A layer of the active stack that can be written to: by default the highest, where a skill wins. */
export function useLayerChoice({
  prefer,
  except,
}: { prefer?: string | undefined; except?: string | undefined } = {}): LayerChoice {
  const stack = useStacks()?.active;
  const [chosen, choose] = useState(prefer ?? null);
  const writable = (stack?.layers ?? [])
    .filter(({ name, enabled, readOnly }) => enabled && !readOnly && name !== except)
    .reverse();
  return {
    stack,
    writable,
    choose,
    layer: writable.find(({ name }) => name === chosen) ?? writable[0],
  };
}

function NoWritableLayer({ stack }: { stack: Stack }): ReactElement {
  const save = useMutation(orpc.stacks.update.mutationOptions());
  const name = freeName('Personal', stack.layers);
  const add = (): void =>
    save.mutate({
      id: stack.id,
      patch: { layers: [...stack.layers, newLayer(name, newDatabaseSource(name))] },
    });
  return (
    <Group justify="space-between" wrap="nowrap">
      <Text>There is no layer to put it in yet. Skillstack can keep one for you.</Text>
      <Button variant="default" style={{ flexShrink: 0 }} loading={save.isPending} onClick={add}>
        Add the layer {name}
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
