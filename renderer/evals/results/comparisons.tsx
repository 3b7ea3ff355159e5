import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Comparison } from '../../../shared/evals/compare.ts';
import { describeComparison, describeSides } from '../../../shared/evals/wording.ts';
import classes from '../evals.module.css';

const CHANGES = [
  { change: 'fixed', colour: 'green' },
  { change: 'broke', colour: 'red' },
] as const;

interface ComparisonsProps {
  comparisons: Comparison[];
  onShow: (change: 'fixed' | 'broke') => void;
}

export function Comparisons({ comparisons, onShow }: ComparisonsProps): ReactElement[] {
  return comparisons.map((comparison, index) => (
    <Group key={index} className={classes.card} gap="xs" wrap="nowrap">
      <div style={{ flex: 1 }}>
        <Text fw={600}>{describeSides(comparison)}</Text>
        <Text>{describeComparison(comparison)}</Text>
      </div>
      {CHANGES.map(({ change, colour }) =>
        comparison[change].length === 0 ? (
          <Text key={change} size="xs" c="dimmed" px="xs">
            0 {change}
          </Text>
        ) : (
          <Button key={change} variant="light" color={colour} onClick={() => onShow(change)}>
            {comparison[change].length} {change}
          </Button>
        ),
      )}
    </Group>
  ));
}
