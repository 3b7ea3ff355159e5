import {
  isShown,
  needsAttention,
  STATUSES,
  type AgentEntry,
  type AgentView,
  type BudgetUse,
  type Status,
} from '../../../shared/agents/agent-view.ts';
import type { Message } from '../../../shared/messages/message.ts';
import { nameOrder } from '../../../shared/name-order.ts';
import type { StackView } from '../library/index.ts';

const PAGE_SIZE = 100;

interface Cell {
  status: Status;
  /** Something about this or another copy needs a look. */
  attention: boolean;
  /** What became of another copy, where that is worse. */
  also?: Status | undefined;
}

export interface Row {
  skill: string;
  /** One for each agent. */
  cells: Cell[];
}

export interface PageRequest {
  search: string;
  attentionOnly: boolean;
  /** Counted from 1. */
  page: number;
  /** The language whose order the names are in. */
  locale?: string | undefined;
}

export interface Page {
  rows: Row[];
  page: number;
  pages: number;
  /** Of the rows that match the search. */
  counts: { all: number; attention: number };
}

export interface AgentSummary {
  /** Names that its model is shown. */
  shown: number;
  budget: BudgetUse | null;
  notes: Message[];
}

export function bestFirst(entries: readonly AgentEntry[]): AgentEntry[] {
  return entries.toSorted(
    (left, right) => STATUSES.indexOf(left.status) - STATUSES.indexOf(right.status),
  );
}

function toCell(copies: readonly AgentEntry[] = []): Cell {
  const [best, ...others] = bestFirst(copies);
  const also = others.find(
    (other) => other.status !== best?.status && needsAttention(other),
  )?.status;
  return { status: best?.status ?? 'not-found', attention: copies.some(needsAttention), also };
}

/** A row for each skill in any agent's folder, and then for each that only the library offers. */
export function buildRows(
  views: readonly AgentView[],
  { resolutions, hiddenBy }: StackView,
  locale: string | undefined,
): Row[] {
  const more = resolutions
    .filter(({ name, winner }) => winner && !hiddenBy(name))
    .map(({ name }) => name);
  const columns = views.map(({ entries }) => Map.groupBy(entries, ({ skill }) => skill));
  const found = new Set(columns.flatMap((column) => [...column.keys()]));
  return [found, new Set(more).difference(found)]
    .flatMap((skills) => [...skills].sort(nameOrder(locale)))
    .map((skill) => ({ skill, cells: columns.map((column) => toCell(column.get(skill))) }));
}

export function summarizeView({ entries, budget, notes }: AgentView): AgentSummary {
  const undecided = new Set(
    entries.filter(({ status }) => status === 'ambiguous').map(({ name }) => name),
  );
  return { shown: entries.filter(isShown).length + undecided.size, budget, notes };
}

export function pageOf(
  rows: readonly Row[],
  { search, attentionOnly, page: wanted }: PageRequest,
): Page {
  const text = search.trim().toLowerCase();
  const all = rows.filter(({ skill }) => skill.toLowerCase().includes(text));
  const attention = all.filter(({ cells }) => cells.some((cell) => cell.attention));
  const chosen = attentionOnly ? attention : all;
  const pages = Math.max(1, Math.ceil(chosen.length / PAGE_SIZE));
  const page = Math.min(wanted, pages);
  return {
    rows: chosen.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    page,
    pages,
    counts: { all: all.length, attention: attention.length },
  };
}
