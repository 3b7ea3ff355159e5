import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => unknown;
  disabled?: boolean;
  /** For a button that switches something. */
  pressed?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
  disabled,
  pressed,
}: IconButtonProps): ReactElement {
  return (
    <Tooltip label={label}>
      <ActionIcon
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        bg={disabled ? 'none' : undefined}
        onClick={() => void onClick()}
      >
        <Icon size={15} />
      </ActionIcon>
    </Tooltip>
  );
}
