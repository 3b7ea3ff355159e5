import type { AgentRules } from '../../../../shared/agents/agent-rules.ts';
import type { Root } from '../../../../shared/agents/build-view.ts';
import { resolveUserPath } from '../../storage/index.ts';
import { rootsByRule, type Places } from '../places.ts';
import { setUpClaudeCode } from './claude-code.ts';
import { setUpCodex } from './codex.ts';
import type { Setup } from './config-files.ts';
import { setUpGeminiCli } from './gemini-cli.ts';
import { setUpOpenCode } from './opencode.ts';

function setUpCopilotCli({ env, home }: Places, roots: Root[]): Setup {
  const folders = (env.COPILOT_SKILLS_DIRS ?? '')
    .split(',')
    .filter((folder) => folder.trim() !== '');
  const extra = folders.map((folder): Root => ({
    path: resolveUserPath(folder.trim(), home),
    scope: 'extra',
  }));
  return { roots: [...roots, ...extra], settings: {}, notes: [] };
}

/** Each agent keeps its settings in a format of its own. */
const READERS: ReadonlyMap<string, (places: Places, roots: Root[]) => Setup> = new Map([
  ['claude-code', setUpClaudeCode],
  ['codex', setUpCodex],
  ['gemini-cli', setUpGeminiCli],
  ['opencode', setUpOpenCode],
  ['copilot-cli', setUpCopilotCli],
]);

/** An agent's folders and settings on this computer. Nothing is written, and nothing is run. */
export function setUp(rules: AgentRules, places: Places): Setup {
  const roots = rootsByRule(rules, places);
  return READERS.get(rules.id)?.(places, roots) ?? { roots, settings: {}, notes: [] };
}
