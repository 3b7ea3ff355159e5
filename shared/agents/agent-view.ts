import { message, type Message } from '../messages/message.ts';
import type { Scope } from './agent-rules.ts';

/** Best first: where a skill has several copies, the first of these speaks for it. */
export const STATUSES = [
  'listed',
  'name-only',
  'ambiguous',
  'hidden',
  'unknown',
  'rejected',
  'overridden',
  'not-found',
] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_LABELS: Record<Status, Message> = {
  listed: message('agent-status.listed'),
  'name-only': message('agent-status.name-only'),
  ambiguous: message('agent-status.ambiguous'),
  hidden: message('agent-status.hidden'),
  unknown: message('agent-status.unknown'),
  rejected: message('agent-status.rejected'),
  overridden: message('agent-status.overridden'),
  'not-found': message('agent-status.not-found'),
};

export interface Remark {
  /** Stable and kebab-case, for programs. */
  code: string;
  message: Message;
  fix: Message;
  /** The settings file or other copy that the fix is about. */
  path?: string | undefined;
  /** The user chose it, it holds for every skill, or it changes nothing: no cause for a warning. */
  harmless?: boolean;
}

/** What an agent makes of one file, before other skills are considered. */
export interface Reading {
  status: Status;
  /** As the agent shows it to its model. */
  name: string;
  alias?: string | undefined;
  /** Null when none is shown. */
  description: string | null;
  /** The first is the reason for any status but `listed`. */
  remarks: Remark[];
}

export interface AgentEntry extends Reading {
  path: string;
  /** The skill's own name, which is the same for every agent. */
  skill: string;
  scope: Scope;
  /** The skills folder that it was found in. */
  root: string;
  /** Other paths that lead to the same file. */
  links: string[];
}

export interface BudgetUse {
  unit: 'characters' | 'tokens';
  limit: number;
  /** With every description in full. */
  wanted: number;
}

export interface AgentView {
  /** Those that the model is shown come first, in the agent's order. */
  entries: AgentEntry[];
  ambiguous: { name: string; paths: string[] }[];
  budget: BudgetUse | null;
  notes: Message[];
}

export function isShown({ status }: Pick<Reading, 'status'>): boolean {
  return status === 'listed' || status === 'name-only';
}

export function needsAttention({ remarks }: Reading): boolean {
  return remarks.some(({ harmless }) => !harmless);
}

/** Changes an entry's status, with the reason first among its remarks. */
export function demote(entry: Reading, status: Status, reason: Remark): void {
  entry.status = status;
  entry.description = null;
  entry.remarks = [reason, ...entry.remarks];
}
