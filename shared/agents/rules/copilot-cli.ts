import { message } from '../../messages/message.ts';
import type { AgentRules } from '../agent-rules.ts';

export const COPILOT_CLI: AgentRules = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  version: null,
  basis: 'documentation',
  folders: [
    { scope: 'project', path: '.github/skills', rank: 6, only: 'here' },
    { scope: 'project', path: '.agents/skills', rank: 5, only: 'here' },
    { scope: 'project', path: '.claude/skills', rank: 4, only: 'here' },
    { scope: 'project', path: '.github/skills', rank: 3, only: 'parents' },
    { scope: 'user', path: '.copilot/skills', rank: 2 },
    { scope: 'user', path: '.agents/skills', rank: 1 },
  ],
  climbs: { inGit: true, outsideGit: true },
  depth: 1,
  identity: 'name',
  clash: 'ranked',
  cases: {
    'no-frontmatter': 'rejected',
    'no-name': 'rejected',
    'long-name': 'rejected',
    'name-characters': 'rejected',
    'name-capitals': 'listed',
    'name-mismatch': 'listed',
    'no-description': 'rejected',
    'long-description': 'rejected',
    'manual-only': 'hidden',
  },
  description: {},
  order: [],
  builtIns: 0,
  budget: {
    kind: 'rough',
    characters: 15_000,
    overflow: message('agent-note.copilot-cli.overflow'),
  },
  notes: [message('agent-note.copilot-cli.climb'), message('agent-note.copilot-cli.not-shown')],
};
