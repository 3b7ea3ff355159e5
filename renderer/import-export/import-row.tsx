import { Badge, Checkbox, Group, Text, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Outputs } from '../client/api.ts';
import classes from '../ui/lists.module.css';

export type PreviewedSkill = Outputs['transfer']['preview'][number];

const ON_CLASH = {
  skip: 'Skipped: the layer has one of this name',
  'keep-both': 'Added beside yours, with a number after its name',
  replace: 'Replaces yours, which goes to the trash',
};

interface ImportRowProps {
  skill: PreviewedSkill;
  onClash: keyof typeof ON_CLASH;
  ticked: boolean;
  shown: boolean;
  onToggle: () => void;
  onShow: () => void;
}

function outcome(
  { clashes, repeated, overrides, overriddenBy, switchedOff, broken }: PreviewedSkill,
  onClash: ImportRowProps['onClash'],
): string {
  if (clashes && onClash !== 'replace') return ON_CLASH[onClash];
  if (repeated) return 'A second skill with this name';
  const parts = [
    clashes && ON_CLASH.replace,
    broken && 'Will not load until it is repaired',
    !broken && overrides.length > 0 && `Overrides the copy in ${overrides.join(' and ')}`,
    overriddenBy.length > 0 && `Overridden by ${overriddenBy.join(' and ')}`,
    switchedOff && 'This name is switched off',
  ];
  return parts.filter(Boolean).join('. ') || 'New';
}

export function ImportRow({
  skill,
  onClash,
  ticked,
  shown,
  onToggle,
  onShow,
}: ImportRowProps): ReactElement {
  return (
    <Group
      component="li"
      className={classes.item}
      data-shown={shown || undefined}
      gap="xs"
      wrap="nowrap"
      align="flex-start"
    >
      <Checkbox mt={2} aria-label={`Import ${skill.name}`} checked={ticked} onChange={onToggle} />
      <UnstyledButton flex={1} miw={0} aria-current={shown} onClick={onShow}>
        <Group component="span" gap={6} wrap="nowrap" justify="space-between">
          <Text component="span" fw={550} truncate>
            {skill.name}
          </Text>
          {skill.toReview > 0 && (
            <Badge component="span" size="sm" color="yellow" style={{ flexShrink: 0 }}>
              {skill.toReview} to look at
            </Badge>
          )}
        </Group>
        <Text component="span" display="block" size="xs" c="dimmed">
          {outcome(skill, onClash)}
        </Text>
      </UnstyledButton>
    </Group>
  );
}
