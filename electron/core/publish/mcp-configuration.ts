import { join } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import { packageRoot } from '../package-root.ts';

export interface McpChoices {
  /** A saved stack's name. Without one, the server follows whichever stack is active. */
  stack?: string | undefined;
  allowScripts: boolean;
}

export interface McpConfiguration {
  client: string;
  /** Where the text goes. */
  where: string;
  text: string;
}

interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** By whole paths, as a client started from the desktop has neither the shell's PATH nor its variables. */
function launchFor({ stack, allowScripts }: McpChoices, dataFolder: string): Launch {
  return {
    command: process.execPath,
    args: [
      join(packageRoot(), 'bin', 'skillstack.cjs'),
      'mcp',
      ...(stack === undefined ? [] : [`--stack=${stack}`]),
      ...(allowScripts ? ['--allow-scripts'] : []),
    ],
    // As plain Node, the app's program opens no window and can read its input on Windows.
    env: {
      SKILLSTACK_HOME: dataFolder,
      ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    },
  };
}

/** The same server, in each client's own format. */
export function mcpConfigurations(choices: McpChoices, dataFolder: string): McpConfiguration[] {
  const skillstack = launchFor(choices, dataFolder);
  const json = (value: object): string => JSON.stringify(value, null, 2);
  const local = {
    type: 'local',
    command: [skillstack.command, ...skillstack.args],
    environment: skillstack.env,
  };
  return [
    {
      client: 'Most clients',
      where: 'the MCP settings of Claude, Cursor, Gemini CLI or another app',
      text: json({ mcpServers: { skillstack } }),
    },
    {
      client: 'Codex',
      where: '~/.codex/config.toml',
      text: toToml({ mcp_servers: { skillstack } }),
    },
    {
      client: 'VS Code',
      where: 'a project’s .vscode/mcp.json',
      text: json({ servers: { skillstack: { type: 'stdio', ...skillstack } } }),
    },
    {
      client: 'OpenCode',
      where: '~/.config/opencode/opencode.json',
      text: json({ mcp: { skillstack: local } }),
    },
  ];
}
