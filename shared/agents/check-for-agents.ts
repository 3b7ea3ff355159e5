import type { SkillContext } from '../skill/parse-skill.ts';
import { SKILL_FILE } from '../skill/skill.ts';
import type { TextFile } from '../skill/text-file.ts';
import type { AgentRules } from './agent-rules.ts';
import { needsAttention, type Reading } from './agent-view.ts';
import { AGENTS } from './agents.ts';
import { readAsAgent } from './read-as-agent.ts';
import { applying, readSkillFacts } from './skill-facts.ts';

export interface AgentCheck extends Reading {
  agent: AgentRules;
}

/** What each agent would make of this text, alone in a folder that it reads. */
export function checkForAgents(
  file: TextFile,
  { folderName, fileName = SKILL_FILE }: SkillContext,
  agents: readonly AgentRules[] = AGENTS,
): AgentCheck[] {
  const facts = readSkillFacts(file);
  const place = { folderName, depth: 1, cases: applying([['file-name', fileName !== SKILL_FILE]]) };
  return agents.map((agent) => ({ agent, ...readAsAgent(agent, facts, place) }));
}

/** The measured agents that would drop or misread the skill. Hiding it on request is neither. */
export function agentsInTrouble(checks: readonly AgentCheck[]): AgentCheck[] {
  return checks.filter((check) => check.agent.basis === 'measured' && needsAttention(check));
}
