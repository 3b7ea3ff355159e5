import type { Command } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';

const open = (): void => navigate({ screen: 'layers', tab: 'share' });

export const commands: Command[] = [
  {
    id: 'publish',
    label: 'Publish to a folder…',
    group: 'Share',
    keywords: 'install deploy agent',
    run: open,
  },
  {
    id: 'connect-mcp',
    label: 'Connect another app by MCP…',
    group: 'Share',
    keywords: 'server configuration',
    run: open,
  },
];
