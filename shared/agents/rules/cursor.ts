import { message } from '../../messages/message.ts';
import type { AgentRules } from '../agent-rules.ts';

const FOLDERS = ['.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'];

export const CURSOR: AgentRules = {
  id: 'cursor',
  name: 'Cursor',
  version: null,
  basis: 'documentation',
  folders: FOLDERS.flatMap((path) => [
    { scope: 'project', path },
    { scope: 'user', path },
  ]),
  climbs: { inGit: false, outsideGit: false },
  readsBelowLater: true,
  depth: Infinity,
  identity: 'folder',
  clash: 'unknown',
  cases: {
    'no-frontmatter': 'rejected',
    'no-name': 'rejected',
    'no-description': 'rejected',
    'manual-only': 'hidden',
    'paths-only': 'hidden',
    'globs-only': 'hidden',
  },
  description: {},
  order: [],
  builtIns: 0,
  notes: [message('agent-note.cursor.not-shown')],
};
