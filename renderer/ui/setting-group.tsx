import { Stack, Text, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

export function SettingGroup({
  title,
  about,
  children,
}: {
  title: string;
  about?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Stack gap="sm">
      <div>
        <Title order={2} size="h3">
          {title}
        </Title>
        {about && (
          <Text c="dimmed" size="xs" mt={2}>
            {about}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}
