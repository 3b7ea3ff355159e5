import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import type { LayerChoice } from './layer-choice.tsx';

/** Says beforehand what a skill of this name would meet in the chosen layer. */
export function NamesakeNote({
  name,
  choice: { stack, layer },
}: {
  name: string;
  choice: Pick<LayerChoice, 'stack' | 'layer'>;
}): ReactElement | null {
  const copies = useQuery(
    orpc.library.skill.queryOptions({ input: { name }, enabled: name !== '' }),
  ).data?.copies;
  if (!copies || !stack || !layer) return null;
  if (copies.some((copy) => copy.layer === layer.name)) {
    return (
      <Text size="xs" c="var(--mantine-color-error)">
        {layer.name} already has a skill with this name.
      </Text>
    );
  }
  const winner = copies.find(({ state }) => state === 'wins')?.layer;
  if (winner === undefined) return null;
  const wins =
    stack.layers.indexOf(layer) > stack.layers.findIndex((other) => other.name === winner);
  return (
    <Text size="xs">
      {wins
        ? `It will override the copy in ${winner}, which stays as it is.`
        : `The copy in ${winner} will override it, so an agent will not get this one.`}
    </Text>
  );
}
