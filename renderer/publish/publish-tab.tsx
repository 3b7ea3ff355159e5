import { Box, SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { McpCard } from './mcp-card.tsx';
import { PublishCard } from './publish-card.tsx';

/** The two ways to use the stack in another agent. */
export function ShareTab(): ReactElement {
  return (
    <Box h="100%" p="md" style={{ overflow: 'auto' }}>
      <SimpleGrid
        type="container"
        cols={{ base: 1, '860px': 2 }}
        maw={1400}
        style={{ alignItems: 'start' }}
      >
        <PublishCard />
        <McpCard />
      </SimpleGrid>
    </Box>
  );
}
