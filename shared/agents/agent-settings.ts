import { message } from '../messages/message.ts';
import type { Remark } from './agent-view.ts';

export interface Switch {
  to: 'hidden' | 'name-only';
  reason: Remark;
}

/** What the user's own configuration of an agent changes in its listing. */
export interface AgentSettings {
  switchOf?: (skill: { name: string; path: string; realPath: string }) => Switch | undefined;
  /** Why no skill has a description. */
  omitsDescriptions?: Remark | undefined;
  contextTokens?: number | undefined;
  budgetFraction?: number | undefined;
  /** In the budget's own unit. */
  budget?: number | undefined;
  /** When a skill was last used, as a time; 0 for never. */
  lastUsed?: (name: string) => number;
}

export function turnedOff(agent: string, setting: string, path: string): Switch {
  return {
    to: 'hidden',
    reason: {
      code: 'turned-off',
      harmless: true,
      message: message('remark.turned-off', { agent, setting }),
      fix: message('remedy.remove-entry', { path }),
      path,
    },
  };
}
