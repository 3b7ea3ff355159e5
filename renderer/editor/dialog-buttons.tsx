import { Button, Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

/** Cancel, then the dialog's own actions. */
export function DialogButtons({
  onCancel,
  children,
}: {
  onCancel: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <Group justify="end" gap="xs" mt="md">
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
      {children}
    </Group>
  );
}
