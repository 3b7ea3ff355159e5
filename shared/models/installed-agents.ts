export const INSTALLED_AGENT_IDS = ['claude-code', 'codex', 'gemini-cli', 'opencode'] as const;
export type InstalledAgentId = (typeof INSTALLED_AGENT_IDS)[number];

/** Begins the name of every folder that we start an agent in, by which its logs are known to be ours. */
export const AGENT_FOLDER_PREFIX = 'skillstack-agent-turn-';

interface InstalledAgent {
  name: string;
  /** Its program's name on the PATH. */
  command: string;
  /** Its maker's package on npm. */
  npmPackage: string;
  /** What to type in a terminal. */
  signIn: string;
  /** Whose list prices to go by when the agent states no cost, as the price catalogue names them. */
  maker?: string;
  /** About how many tokens its own prompt and tools add to each request. */
  promptTokens: number;
}

/** The agents that can take a turn, when the user has them installed. */
export const INSTALLED_AGENTS: Record<InstalledAgentId, InstalledAgent> = {
  'claude-code': {
    name: 'Claude Code',
    command: 'claude',
    npmPackage: '@anthropic-ai/claude-code',
    signIn: 'claude auth login',
    maker: 'anthropic',
    promptTokens: 6300,
  },
  codex: {
    name: 'Codex',
    command: 'codex',
    npmPackage: '@openai/codex',
    signIn: 'codex login',
    maker: 'openai',
    promptTokens: 7700,
  },
  'gemini-cli': {
    name: 'Gemini CLI',
    command: 'gemini',
    npmPackage: '@google/gemini-cli',
    signIn: 'gemini',
    maker: 'google',
    promptTokens: 9900,
  },
  opencode: {
    name: 'OpenCode',
    command: 'opencode',
    npmPackage: 'opencode-ai',
    signIn: 'opencode auth login',
    promptTokens: 5800,
  },
};

/** An agent that was found on this computer. */
export interface Installation {
  id: InstalledAgentId;
  program: string;
  /** Null when the program does not say. */
  version: string | null;
  /** The version that our driver and our rules were checked against. */
  tested: string;
}
