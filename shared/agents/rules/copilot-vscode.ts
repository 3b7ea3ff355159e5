import { message } from '../../messages/message.ts';
import type { AgentRules } from '../agent-rules.ts';

export const COPILOT_VSCODE: AgentRules = {
  id: 'copilot-vscode',
  name: 'Copilot in VS Code',
  version: null,
  basis: 'documentation',
  folders: [
    { scope: 'project', path: '.github/skills', rank: 2 },
    { scope: 'project', path: '.agents/skills', rank: 2 },
    { scope: 'project', path: '.claude/skills', rank: 2 },
    { scope: 'user', path: '.copilot/skills', rank: 1 },
    { scope: 'user', path: '.agents/skills', rank: 1 },
    { scope: 'user', path: '.claude/skills', rank: 1 },
  ],
  climbs: { inGit: false, outsideGit: false },
  depth: 1,
  identity: 'folder',
  clash: 'ranked',
  // Builds disagree about a name that differs from its folder's, so that stays unknown.
  cases: { 'name-characters': 'rejected', 'manual-only': 'hidden' },
  description: {},
  order: [],
  builtIns: 0,
  budget: {
    kind: 'rough',
    characters: 15_000,
    overflow: message('agent-note.copilot-vscode.overflow'),
  },
  notes: [message('agent-note.copilot-vscode.not-followed')],
};
