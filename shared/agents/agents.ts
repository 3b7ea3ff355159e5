import { SkillstackError } from '../errors.ts';
import type { AgentRules } from './agent-rules.ts';
import { CLAUDE_CODE } from './rules/claude-code.ts';
import { CODEX } from './rules/codex.ts';
import { COPILOT_CLI } from './rules/copilot-cli.ts';
import { COPILOT_VSCODE } from './rules/copilot-vscode.ts';
import { CURSOR } from './rules/cursor.ts';
import { DEEPAGENTS } from './rules/deepagents.ts';
import { GEMINI_CLI } from './rules/gemini-cli.ts';
import { OPENCODE } from './rules/opencode.ts';

export const AGENTS: readonly AgentRules[] = [
  CLAUDE_CODE,
  CODEX,
  GEMINI_CLI,
  OPENCODE,
  COPILOT_CLI,
  COPILOT_VSCODE,
  CURSOR,
  DEEPAGENTS,
];

export const MEASURED_AGENTS = AGENTS.filter(({ basis }) => basis === 'measured');

export function findAgent(id: string): AgentRules {
  const rules = AGENTS.find((agent) => agent.id === id);
  if (rules) return rules;
  throw new SkillstackError(
    'usage',
    `There are no rules for an agent named ${JSON.stringify(id)}.`,
    {
      nextStep: `Choose from ${AGENTS.map((agent) => agent.id).join(', ')}.`,
    },
  );
}

/** How far an agent's rules can be trusted. */
export function basisText({ basis, version }: AgentRules): string {
  if (basis === 'measured') return `Measured with version ${version}`;
  return `Not measured: from ${basis === 'source' ? `the source of version ${version}` : 'its documentation'}`;
}
